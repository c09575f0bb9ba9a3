package dev.countersign.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.countersign.store.dynamodb.TableShape;
import dev.countersign.testing.Await;
import dev.countersign.testing.Moto;
import dev.countersign.testing.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.DynamoDbAsyncClient;
import software.amazon.awssdk.services.dynamodb.model.KeySchemaElement;
import software.amazon.awssdk.services.dynamodb.model.TableDescription;

class CloudFormationTest {
  private static final Path TEMPLATE = Path.of("deploy/aws/countersign.yaml");

  @Test
  void passesCfnLint() throws Exception {
    Path linter = Programs.require("cfn-lint", Programs.installed().resolve("python/bin"));
    Process lint =
        new ProcessBuilder(
                linter.toString(), "--include-checks", "I", "--template", TEMPLATE.toString())
            .redirectErrorStream(true)
            .start();
    assertThat(new String(lint.getInputStream().readAllBytes(), UTF_8)).isEmpty();
    assertThat(lint.waitFor()).isZero();
  }

  @Test
  void describesTheTableThatTheStoreWouldCreate() throws IOException {
    String name = Moto.uniqueName();
    DynamoDbAsyncClient dynamoDb = Moto.clients().dynamoDb();
    Await.get(TableShape.createIfAbsent(dynamoDb, name));
    TableDescription created =
        dynamoDb.describeTable(request -> request.tableName(name)).join().table();
    JsonNode table = properties("Table");

    assertThat(table.get("AttributeDefinitions"))
        .extracting(
            attribute ->
                attribute.get("AttributeName").asText() + attribute.get("AttributeType").asText())
        .containsExactlyInAnyOrderElementsOf(
            created.attributeDefinitions().stream()
                .map(attribute -> attribute.attributeName() + attribute.attributeType())
                .toList());
    assertThat(keys(table)).isEqualTo(keys(created.keySchema()));
    assertThat(table.get("GlobalSecondaryIndexes"))
        .extracting(
            index ->
                index.get("IndexName").asText()
                    + keys(index)
                    + index.at("/Projection/ProjectionType").asText())
        .containsExactlyInAnyOrderElementsOf(
            created.globalSecondaryIndexes().stream()
                .map(
                    index ->
                        index.indexName()
                            + keys(index.keySchema())
                            + index.projection().projectionType())
                .toList());
    assertThat(table.at("/TimeToLiveSpecification/AttributeName").asText())
        .isEqualTo(
            dynamoDb
                .describeTimeToLive(request -> request.tableName(name))
                .join()
                .timeToLiveDescription()
                .attributeName());
  }

  @Test
  void letsAQueryWriteNothingButItsOwnOutput() throws IOException {
    Pattern harmless =
        Pattern.compile(
            "(athena|glue|s3|lakeformation):(Get|BatchGet|List)\\w+|athena:(Start|Stop)QueryExecution|kms:Decrypt");
    assertThat(grants("QueryPolicy"))
        .filteredOn(grant -> !harmless.matcher(grant.split(" ", 2)[0]).matches())
        .containsExactly(
            "s3:PutObject \"${Bucket.Arn}/athena/*\"",
            "s3:AbortMultipartUpload \"${Bucket.Arn}/athena/*\"");
  }

  @Test
  void keepsTheServiceFromApprovingItsOwnRequests() throws IOException {
    assertThat(grants("ServicePolicy"))
        .noneMatch(grant -> grant.split(" ", 2)[0].contains("*"))
        .filteredOn(grant -> grant.startsWith("sqs:Send"))
        .containsExactly("sqs:SendMessage \"RequestQueue.Arn\"");
  }

  @Test
  void letsTheServiceCallOnlyTheModelsThatAreNamed() throws IOException {
    assertThat(grants("ServicePolicy"))
        .filteredOn(grant -> grant.startsWith("bedrock:"))
        .containsExactly("bedrock:InvokeModel \"BedrockModelArns\"");
  }

  /** Each action with its resources, conditional statements included. */
  private static List<String> grants(String policy) throws IOException {
    List<String> grants = new ArrayList<>();
    for (JsonNode statement : properties(policy).findParents("Effect")) {
      assertThat(statement.get("Action").isArray()).isTrue();
      statement
          .get("Action")
          .forEach(action -> grants.add(action.asText() + " " + statement.get("Resource")));
    }
    return grants;
  }

  private static JsonNode properties(String resource) throws IOException {
    return new YAMLMapper()
        .readTree(TEMPLATE.toFile())
        .at("/Resources/" + resource + "/Properties");
  }

  private static List<String> keys(JsonNode owner) {
    List<String> keys = new ArrayList<>();
    owner
        .get("KeySchema")
        .forEach(key -> keys.add(key.get("AttributeName").asText() + key.get("KeyType").asText()));
    return keys;
  }

  private static List<String> keys(List<KeySchemaElement> schema) {
    return schema.stream().map(key -> key.attributeName() + key.keyType()).toList();
  }
}
