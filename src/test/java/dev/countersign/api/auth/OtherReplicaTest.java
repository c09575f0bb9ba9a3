package dev.countersign.api.auth;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;

import dev.countersign.approval.User;
import dev.countersign.base.DocumentStore;
import dev.countersign.base.Sha256;
import dev.countersign.people.Suspensions;
import dev.countersign.testing.Api;
import dev.countersign.testing.Await;
import dev.countersign.testing.EventStream;
import dev.countersign.testing.http.Company;
import dev.countersign.testing.http.IdentityProvider;
import dev.countersign.testing.http.OverHttp;
import dev.countersign.thread.ThreadStore;
import dev.countersign.workflow.Workflow;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import jakarta.inject.Inject;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Another replica shares nothing with this one but the store. */
@QuarkusTest
@TestProfile(Company.Shared.class)
class OtherReplicaTest extends OverHttp {
  @Inject DocumentStore documents;
  @Inject ThreadStore store;
  @Inject Workflow workflow;

  @Test
  void aSessionThatEndsThereLosesItsStreamsHere() {
    String session =
        given("anonymous")
            .body(Map.of("key", "cs_owner"))
            .post("/v1/session")
            .cookie("countersign_session");
    String id = as("owner").ask(Map.of("question", "One", "sql", "SELECT 1"));
    Api browser = as("anonymous").with("Cookie", "countersign_session=" + session);
    try (EventStream events = browser.stream("/v1/threads/" + id + "/events")) {
      events.through("proposal");
      documents.delete("sessions", Sha256.hex(session)).await().atMost(Await.PATIENCE);
      // A stream that only went quiet would be closed by the test's own patience.
      assertThatThrownBy(events::rest).rootCause().hasMessageContaining("EOF");
    }
  }

  @Test
  void aSuspensionThereHoldsHere() {
    String token =
        provider.token(
            Map.of("aud", IdentityProvider.CLIENT, "email", "gone@b", "groups", List.of("leads")));
    Api gone = as("anonymous").with("Authorization", "Bearer " + token);
    gone.get("/v1/me").expect(200);
    Suspensions there = new Suspensions(store, workflow, Clock.systemUTC());
    there.suspend(User.anonymous(), "gone@b").await().atMost(Await.PATIENCE);
    Await.until(() -> gone.get("/v1/me").status(), status -> status == 403);
  }

  @Test
  void aSessionOfALaterFormatIsRefusedByItsVersion() {
    String stored = "{\"version\":99,\"key_sha256\":\"" + Sha256.hex("cs_other") + "\"}";
    documents.put("sessions", Sha256.hex("new"), stored, 0, null).await().atMost(Await.PATIENCE);
    given("anonymous")
        .cookie("countersign_session", "new")
        .get("/v1/me")
        .then()
        .statusCode(503)
        .body("detail", containsString("in format 99"));
  }

  @Test
  void aSessionOfTheFirstFormatStillSignsIn() {
    String stored =
        "{\"version\":1,\"key_sha256\":\"" + Sha256.hex("cs_other") + "\",\"person\":null}";
    documents.put("sessions", Sha256.hex("old"), stored, 0, null).await().atMost(Await.PATIENCE);
    given("anonymous")
        .cookie("countersign_session", "old")
        .get("/v1/me")
        .then()
        .body("name", equalTo("other"));
  }
}
