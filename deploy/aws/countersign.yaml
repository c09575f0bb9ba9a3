AWSTemplateFormatVersion: "2010-09-09"
Description: >-
  Countersign's thread table, approval queues, results bucket, Athena workgroup and IAM policies.

Parameters:
  GlueDatabase:
    Type: String
    Description: The Glue database that may be read. A * matches several, as in sales_*.
    AllowedPattern: "[a-z0-9_*-]+"
  DataBucket:
    Type: String
    Description: The bucket that holds the tables' files.
    AllowedPattern: "[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]"
  DataPrefix:
    Type: String
    Description: The folder in that bucket that may be read, ending in a slash. Empty for all of it.
    Default: ""
    AllowedPattern: "([^*?]*/)?"
  BytesScannedCutoff:
    Type: Number
    Description: Athena cancels a query that scans more bytes than this. The default is 100 GB.
    Default: 107374182400
    MinValue: 10000000
  DataKeyArn:
    Type: String
    Description: The KMS key that encrypts the tables' files, if one does.
    Default: ""
    AllowedPattern: "(arn:aws[a-z-]*:kms:.+)?"
  LakeFormation:
    Type: String
    Description: Whether Lake Formation governs the tables.
    Default: "false"
    AllowedValues: ["true", "false"]
  ActingRoleArn:
    Type: String
    Description: The roles that the service may assume for groups of people. A * matches several.
    Default: ""
    AllowedPattern: "(arn:aws[a-z-]*:iam::[0-9]{12}:role/.+)?"
  BedrockModelArns:
    Type: CommaDelimitedList
    Description: The Bedrock models that may draft. For an inference profile, give it and its models.
    Default: ""
    AllowedPattern: "(arn:aws[a-z-]*:bedrock:.+)?"

Conditions:
  HasDataKey: !Not [!Equals [!Ref DataKeyArn, ""]]
  UsesLakeFormation: !Equals [!Ref LakeFormation, "true"]
  HasActingRoles: !Not [!Equals [!Ref ActingRoleArn, ""]]
  UsesBedrock: !Not [!Equals [!Join ["", !Ref BedrockModelArns], ""]]

Resources:
  Table:
    Type: AWS::DynamoDB::Table
    # It holds the audit trail.
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
        - {AttributeName: shard, AttributeType: S}
        - {AttributeName: status_shard, AttributeType: S}
        - {AttributeName: asker_shard, AttributeType: S}
        - {AttributeName: created, AttributeType: S}
        - {AttributeName: due_at, AttributeType: "N"}
      KeySchema:
        - {AttributeName: pk, KeyType: HASH}
        - {AttributeName: sk, KeyType: RANGE}
      GlobalSecondaryIndexes:
        - IndexName: by_due
          KeySchema:
            - {AttributeName: shard, KeyType: HASH}
            - {AttributeName: due_at, KeyType: RANGE}
          Projection: {ProjectionType: KEYS_ONLY}
        - IndexName: by_time
          KeySchema:
            - {AttributeName: shard, KeyType: HASH}
            - {AttributeName: created, KeyType: RANGE}
          Projection: {ProjectionType: KEYS_ONLY}
        - IndexName: by_status
          KeySchema:
            - {AttributeName: status_shard, KeyType: HASH}
            - {AttributeName: created, KeyType: RANGE}
          Projection: {ProjectionType: KEYS_ONLY}
        - IndexName: by_asker
          KeySchema:
            - {AttributeName: asker_shard, KeyType: HASH}
            - {AttributeName: created, KeyType: RANGE}
          Projection: {ProjectionType: KEYS_ONLY}
      TimeToLiveSpecification: {AttributeName: expires, Enabled: true}
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}

  DeadLetterQueue:
    Type: AWS::SQS::Queue
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
    Properties:
      MessageRetentionPeriod: 1209600
      SqsManagedSseEnabled: true

  RequestQueue:
    Type: AWS::SQS::Queue
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
    Properties:
      MessageRetentionPeriod: 345600
      SqsManagedSseEnabled: true
      RedrivePolicy:
        deadLetterTargetArn: !GetAtt DeadLetterQueue.Arn
        maxReceiveCount: 100

  ResponseQueue:
    Type: AWS::SQS::Queue
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
    Properties:
      VisibilityTimeout: 60
      MessageRetentionPeriod: 345600
      SqsManagedSseEnabled: true
      RedrivePolicy:
        deadLetterTargetArn: !GetAtt DeadLetterQueue.Arn
        # A decision returns once a minute while the table is down, so it outlasts an hour of that.
        maxReceiveCount: 60

  Bucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}
      PublicAccessBlockConfiguration:
        BlockPublicAcls: true
        BlockPublicPolicy: true
        IgnorePublicAcls: true
        RestrictPublicBuckets: true
      LifecycleConfiguration:
        Rules:
          # The service copies rows to results/, and deletes those itself.
          - {Id: athena-output, Status: Enabled, Prefix: athena/, ExpirationInDays: 7}
          - Id: unfinished-uploads
            Status: Enabled
            AbortIncompleteMultipartUpload: {DaysAfterInitiation: 1}

  BucketPolicy:
    Type: AWS::S3::BucketPolicy
    Properties:
      Bucket: !Ref Bucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Sid: OnlyOverTls
            Effect: Deny
            Principal: "*"
            Action: ["s3:*"]
            Resource: [!GetAtt Bucket.Arn, !Sub "${Bucket.Arn}/*"]
            Condition: {Bool: {"aws:SecureTransport": "false"}}

  Workgroup:
    Type: AWS::Athena::WorkGroup
    Properties:
      Name: !Ref AWS::StackName
      RecursiveDeleteOption: true
      WorkGroupConfiguration:
        EnforceWorkGroupConfiguration: true
        BytesScannedCutoffPerQuery: !Ref BytesScannedCutoff
        PublishCloudWatchMetricsEnabled: true
        EngineVersion: {SelectedEngineVersion: Athena engine version 3}
        ResultConfiguration:
          OutputLocation: !Sub "s3://${Bucket}/athena/"
          EncryptionConfiguration: {EncryptionOption: SSE_S3}

  # Athena has no read-only mode: this policy is the fence behind the guard.
  QueryPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      Description: Runs read-only Athena queries. For the service's role and each role it assumes.
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Sid: RunInOneWorkgroup
            Effect: Allow
            Action:
              - athena:GetWorkGroup
              - athena:StartQueryExecution
              - athena:StopQueryExecution
              - athena:GetQueryExecution
              - athena:GetQueryResults
            Resource: !Sub "arn:${AWS::Partition}:athena:${AWS::Region}:${AWS::AccountId}:workgroup/${Workgroup}"
          - Sid: ReadTheCatalog
            Effect: Allow
            Action:
              - glue:GetDatabase
              - glue:GetDatabases
              - glue:GetTable
              - glue:GetTables
              - glue:GetPartition
              - glue:GetPartitions
              - glue:BatchGetPartition
            Resource:
              - !Sub "arn:${AWS::Partition}:glue:${AWS::Region}:${AWS::AccountId}:catalog"
              - !Sub "arn:${AWS::Partition}:glue:${AWS::Region}:${AWS::AccountId}:database/${GlueDatabase}"
              - !Sub "arn:${AWS::Partition}:glue:${AWS::Region}:${AWS::AccountId}:table/${GlueDatabase}/*"
          - Sid: ListFiles
            Effect: Allow
            Action: [s3:GetBucketLocation, s3:ListBucket]
            Resource:
              - !Sub "arn:${AWS::Partition}:s3:::${DataBucket}"
              - !GetAtt Bucket.Arn
          - Sid: ReadDataThroughAthena
            Effect: Allow
            Action: [s3:GetObject]
            Resource: !Sub "arn:${AWS::Partition}:s3:::${DataBucket}/${DataPrefix}*"
            Condition: {"ForAnyValue:StringEquals": {"aws:CalledVia": [athena.amazonaws.com]}}
          - Sid: KeepAthenaOutput
            Effect: Allow
            Action: [s3:GetObject, s3:PutObject, s3:AbortMultipartUpload, s3:ListMultipartUploadParts]
            Resource: !Sub "${Bucket.Arn}/athena/*"
          - !If
            - HasDataKey
            - Sid: DecryptData
              Effect: Allow
              Action: [kms:Decrypt]
              Resource: !Ref DataKeyArn
            - !Ref AWS::NoValue
          - !If
            - UsesLakeFormation
            - Sid: UseLakeFormationGrants
              Effect: Allow
              Action: [lakeformation:GetDataAccess]
              # This action takes no resource.
              Resource: "*"
            - !Ref AWS::NoValue

  ServicePolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      Description: Keeps threads and results, and asks for approvals. For the service's role only.
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Sid: KeepThreads
            Effect: Allow
            Action:
              - dynamodb:DescribeTable
              - dynamodb:GetItem
              - dynamodb:BatchGetItem
              - dynamodb:Query
              - dynamodb:PutItem
              - dynamodb:DeleteItem
            Resource: [!GetAtt Table.Arn, !Sub "${Table.Arn}/index/*"]
          - Sid: KeepResults
            Effect: Allow
            Action: [s3:GetObject, s3:PutObject, s3:DeleteObject]
            Resource: !Sub "${Bucket.Arn}/results/*"
          - Sid: ListResults
            Effect: Allow
            Action: [s3:ListBucket]
            Resource: !GetAtt Bucket.Arn
          - Sid: SendRequests
            Effect: Allow
            Action: [sqs:GetQueueAttributes, sqs:SendMessage]
            Resource: !GetAtt RequestQueue.Arn
          - Sid: ReceiveDecisions
            Effect: Allow
            Action: [sqs:GetQueueAttributes, sqs:ReceiveMessage, sqs:DeleteMessage]
            Resource: !GetAtt ResponseQueue.Arn
          - !If
            - HasActingRoles
            - Sid: ActForGroups
              Effect: Allow
              Action: [sts:AssumeRole]
              Resource: !Ref ActingRoleArn
            - !Ref AWS::NoValue
          - !If
            - UsesBedrock
            - Sid: AskModels
              Effect: Allow
              Action: [bedrock:InvokeModel]
              Resource: !Ref BedrockModelArns
            - !Ref AWS::NoValue

  ApproverPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      Description: Reads requests and sends decisions. Whoever has it can approve queries.
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Sid: ReceiveRequests
            Effect: Allow
            Action: [sqs:GetQueueAttributes, sqs:ReceiveMessage, sqs:ChangeMessageVisibility, sqs:DeleteMessage]
            Resource: !GetAtt RequestQueue.Arn
          - Sid: SendDecisions
            Effect: Allow
            Action: [sqs:SendMessage]
            Resource: !GetAtt ResponseQueue.Arn

Outputs:
  TableName:
    Description: For countersign.store.table
    Value: !Ref Table
  ResultsUrl:
    Description: For countersign.results.url
    Value: !Sub "s3://${Bucket}/results"
  RequestQueueUrl:
    Description: For countersign.approval.sqs.request-queue-url
    Value: !Ref RequestQueue
  ResponseQueueUrl:
    Description: For countersign.approval.sqs.response-queue-url
    Value: !Ref ResponseQueue
  DeadLetterQueueUrl:
    Description: Messages that were received many times and never deleted
    Value: !Ref DeadLetterQueue
  WorkgroupName:
    Description: For athena://WORKGROUP/DATABASE
    Value: !Ref Workgroup
  QueryPolicyArn:
    Description: Attach to the service's role and to each role that it assumes
    Value: !Ref QueryPolicy
  ServicePolicyArn:
    Description: Attach to the service's role
    Value: !Ref ServicePolicy
  ApproverPolicyArn:
    Description: Attach to the approval bot's role
    Value: !Ref ApproverPolicy
