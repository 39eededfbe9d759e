---
openapi: 3.1.0
components:
  schemas:
    Attempt:
      type: object
      properties:
        run:
          type: integer
          format: int32
        number:
          type: integer
          format: int32
        node:
          type: string
        startedAt:
          type: string
          format: date-time
          examples:
          - 2022-03-10T16:15:50Z
        durationMs:
          type: number
          format: double
        error:
          $ref: "#/components/schemas/Failure"
    AuditEntry:
      type: object
      properties:
        at:
          type: string
          format: date-time
          examples:
          - 2022-03-10T16:15:50Z
        user:
          type: string
        action:
          type: string
        subject:
          type: string
        detail:
          type: string
        refusal:
          type: string
    AuditList:
      type: object
      properties:
        entries:
          type: array
          items:
            $ref: "#/components/schemas/AuditEntry"
        next:
          type: string
    BatchQueue:
      type: object
      properties:
        queue:
          type: string
        collected:
          type: integer
          format: int64
        since:
          type: string
          format: date-time
          examples:
          - 2022-03-10T16:15:50Z
        releaseAt:
          type: string
          format: date-time
          examples:
          - 2022-03-10T16:15:50Z
    BatchQueueList:
      type: object
      properties:
        queues:
          type: array
          items:
            $ref: "#/components/schemas/BatchQueue"
    BulkJson:
      type: object
      properties:
        id:
          type: string
          format: uuid
          pattern: "[a-fA-F0-9]{8}-[a-fA-F0-9]{4}-[a-fA-F0-9]{4}-[a-fA-F0-9]{4}-[a-fA-F0-9]{12}"
        kind:
          type: string
        state:
          type: string
        selection:
          type: string
        to:
          type: string
        operator:
          type: string
        createdAt:
          type: string
          format: date-time
          examples:
          - 2022-03-10T16:15:50Z
        total:
          type: integer
          format: int32
        done:
          type: integer
          format: int32
        skipped:
          type: integer
          format: int32
        remaining:
          type: integer
          format: int32
        succeeded:
          type: integer
          format: int32
        failedAgain:
          type: integer
          format: int32
        tryFirst:
          type: integer
          format: int32
        perSecond:
          type: integer
          format: int32
        note:
          type: string
    BulkList:
      type: object
      properties:
        operations:
          type: array
          items:
            $ref: "#/components/schemas/BulkJson"
    Cause:
      type: object
      properties:
        id:
          type: string
        queue:
          type: string
        type:
          type: string
        site:
          type: string
        latestMessage:
          type: string
        jobs:
          type: integer
          format: int64
        firstSeen:
          type: string
          format: date-time
          examples:
          - 2022-03-10T16:15:50Z
        lastSeen:
          type: string
          format: date-time
          examples:
          - 2022-03-10T16:15:50Z
    CauseList:
      type: object
      properties:
        causes:
          type: array
          items:
            $ref: "#/components/schemas/Cause"
    ClientList:
      type: object
      properties:
        clients:
          type: array
          items:
            $ref: "#/components/schemas/ConnectedClient"
    Collected:
      type: object
      properties:
        collected:
          type: integer
          format: int64
    ConnectedClient:
      type: object
      properties:
        login:
          type: string
        protocol:
          type: string
        from:
          type: string
        clientId:
          type: string
        since:
          type: string
          format: date-time
          examples:
          - 2022-03-10T16:15:50Z
        consumes:
          type: array
          items:
            type: string
    Content:
      type: object
      properties:
        kind:
          type: string
        contentType:
          type: string
        size:
          type: integer
          format: int64
    DeployedWorker:
      type: object
      properties:
        method:
          type: string
        action:
          type: string
        queue:
          type: string
        transactional:
          type: boolean
        running:
          type: integer
          format: int32
    Failure:
      type: object
      properties:
        type:
          type: string
        site:
          type: string
        message:
          type: string
        trace:
          type: string
    GroupFields:
      type: object
      properties:
        grants:
          type: object
          additionalProperties:
            type: array
            items:
              type: string
    GroupList:
      type: object
      properties:
        groups:
          type: array
          items:
            $ref: "#/components/schemas/GroupRecord"
    GroupRecord:
      type: object
      properties:
        name:
          type: string
        members:
          type: array
          items:
            type: string
        grants:
          type: object
          additionalProperties:
            type: array
            items:
              type: string
    InlineBody:
      type: object
      properties:
        contentType:
          type: string
        size:
          type: integer
          format: int64
        text:
          type: string
        base64:
          type: string
    Job:
      type: object
      properties:
        id:
          type: string
        queue:
          type: string
        action:
          type: string
        state:
          type: string
        submitter:
          type: string
        correlationId:
          type: string
        label:
          type: string
        orderKey:
          type: string
        replyTo:
          type: string
        priority:
          type: integer
          format: int32
        properties:
          type: object
          additionalProperties: {}
        body:
          $ref: "#/components/schemas/Content"
        result:
          $ref: "#/components/schemas/Content"
        submittedAt:
          type: string
          format: date-time
          examples:
          - 2022-03-10T16:15:50Z
        dueAt:
          type: string
          format: date-time
          examples:
          - 2022-03-10T16:15:50Z
        expiresAt:
          type: string
          format: date-time
          examples:
          - 2022-03-10T16:15:50Z
        startedAt:
          type: string
          format: date-time
          examples:
          - 2022-03-10T16:15:50Z
        finishedAt:
          type: string
          format: date-time
          examples:
          - 2022-03-10T16:15:50Z
        durationMs:
          type: number
          format: double
        run:
          type: integer
          format: int32
        attempts:
          type: array
          items:
            $ref: "#/components/schemas/Attempt"
        error:
          type: string
        progress:
          $ref: "#/components/schemas/Progress"
        log:
          type: array
          items:
            $ref: "#/components/schemas/LogLine"
        parent:
          type: string
        publication:
          type: string
        late:
          type: boolean
        dismissed:
          type: boolean
    JobPage:
      type: object
      properties:
        jobs:
          type: array
          items:
            $ref: "#/components/schemas/Job"
        next:
          type: string
    LogLine:
      type: object
      properties:
        at:
          type: string
          format: date-time
          examples:
          - 2022-03-10T16:15:50Z
        text:
          type: string
    Minute:
      type: object
      properties:
        start:
          type: string
          format: date-time
          examples:
          - 2022-03-10T16:15:50Z
        succeeded:
          type: integer
          format: int64
        failed:
          type: integer
          format: int64
        waitP50Ms:
          type: number
          format: double
        waitP95Ms:
          type: number
          format: double
        runP50Ms:
          type: number
          format: double
        runP95Ms:
          type: number
          format: double
    Minutes:
      type: object
      properties:
        minutes:
          type: array
          items:
            $ref: "#/components/schemas/Minute"
    NewToken:
      type: object
      properties:
        id:
          type: string
        label:
          type: string
        expiresAt:
          type: string
          format: date-time
          examples:
          - 2022-03-10T16:15:50Z
        token:
          type: string
    NextRuns:
      type: object
      properties:
        nextRuns:
          type: array
          items:
            type: string
            format: date-time
            examples:
            - 2022-03-10T16:15:50Z
    PasswordFields:
      type: object
      properties:
        current:
          type: string
        password:
          type: string
    Peeked:
      type: object
      properties:
        job:
          $ref: "#/components/schemas/Job"
        body:
          $ref: "#/components/schemas/InlineBody"
    PeekedPage:
      type: object
      properties:
        jobs:
          type: array
          items:
            $ref: "#/components/schemas/Peeked"
        next:
          type: string
    Progress:
      type: object
      properties:
        percent:
          type: integer
          format: int32
        status:
          type: string
    Published:
      type: object
      properties:
        publication:
          type: string
    Queue:
      type: object
      properties:
        name:
          type: string
        topic:
          type: string
        address:
          type: string
        settings:
          type: object
          additionalProperties: {}
        paused:
          type: boolean
        pausedBecause:
          type: string
        counts:
          type: object
          additionalProperties:
            type: integer
            format: int64
        lag:
          type: integer
          format: int64
        oldestWaiting:
          type: string
          format: date-time
          examples:
          - 2022-03-10T16:15:50Z
        workers:
          type: array
          items:
            type: string
        actionsWithoutWorker:
          type: array
          items:
            type: string
    QueueList:
      type: object
      properties:
        queues:
          type: array
          items:
            $ref: "#/components/schemas/Queue"
    Released:
      type: object
      properties:
        batches:
          type: array
          items:
            type: string
    Renewal:
      type: object
      properties:
        cancelled:
          type: boolean
    Run:
      type: object
      properties:
        id:
          type: string
    ScheduleJson:
      type: object
      properties:
        name:
          type: string
        settings:
          type: object
          additionalProperties:
            type: string
        paused:
          type: boolean
        nextRuns:
          type: array
          items:
            type: string
            format: date-time
            examples:
            - 2022-03-10T16:15:50Z
        lastJob:
          type: string
        skipped:
          type: string
    ScheduleList:
      type: object
      properties:
        schedules:
          type: array
          items:
            $ref: "#/components/schemas/ScheduleJson"
    Sent:
      type: object
      properties:
        ids:
          type: array
          items:
            type: string
    Taken:
      type: object
      properties:
        id:
          type: string
        lease:
          type: string
        leaseMs:
          type: integer
          format: int64
        queue:
          type: string
        action:
          type: string
        attempt:
          type: integer
          format: int32
        submitter:
          type: string
        correlationId:
          type: string
        priority:
          type: integer
          format: int32
        properties:
          type: object
          additionalProperties: {}
        body:
          $ref: "#/components/schemas/InlineBody"
    TargetList:
      type: object
      properties:
        targets:
          type: array
          items:
            $ref: "#/components/schemas/TargetRecord"
    TargetRecord:
      type: object
      properties:
        name:
          type: string
        type:
          type: string
        settings:
          type: object
          additionalProperties:
            type: string
        secrets:
          type: array
          items:
            type: string
    TokenFields:
      type: object
      properties:
        label:
          type: string
        expiresIn:
          type: string
    TokenRecord:
      type: object
      properties:
        id:
          type: string
        label:
          type: string
        createdAt:
          type: string
          format: date-time
          examples:
          - 2022-03-10T16:15:50Z
        expiresAt:
          type: string
          format: date-time
          examples:
          - 2022-03-10T16:15:50Z
    Topic:
      type: object
      properties:
        name:
          type: string
        subscriptions:
          type: array
          items:
            $ref: "#/components/schemas/Queue"
    TopicList:
      type: object
      properties:
        topics:
          type: array
          items:
            $ref: "#/components/schemas/Topic"
    UserFields:
      type: object
      properties:
        password:
          type: string
        disabled:
          type: boolean
        groups:
          type: array
          items:
            type: string
        grants:
          type: object
          additionalProperties:
            type: array
            items:
              type: string
    UserList:
      type: object
      properties:
        users:
          type: array
          items:
            $ref: "#/components/schemas/UserRecord"
    UserRecord:
      type: object
      properties:
        name:
          type: string
        disabled:
          type: boolean
        hasPassword:
          type: boolean
        outside:
          type: boolean
        administrator:
          type: boolean
        groups:
          type: array
          items:
            type: string
        grants:
          type: object
          additionalProperties:
            type: array
            items:
              type: string
        tokens:
          type: array
          items:
            $ref: "#/components/schemas/TokenRecord"
    Warnings:
      type: object
      properties:
        warnings:
          type: array
          items:
            type: string
    Why:
      type: object
      properties:
        why:
          type: string
    WorkerList:
      type: object
      properties:
        workers:
          type: array
          items:
            $ref: "#/components/schemas/DeployedWorker"
  securitySchemes:
    basic:
      type: http
      scheme: basic
    token:
      type: http
      scheme: bearer
info:
  description: Durable jobs and messages. Errors are RFC 9457 problem documents.
  title: Waybill
  version: "1"
security:
- basic: []
- token: []
tags:
- name: Audit
- name: Bulk operations
- name: Jobs
- name: Overview
- name: Pulling
- name: Queues
- name: Schedules
- name: Sending
- name: Targets
- name: Topics
- name: Users
paths:
  /api/account:
    get:
      summary: Read the caller's own user
      tags:
      - Users
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/UserRecord"
  /api/account/password:
    put:
      summary: Change the caller's own password
      tags:
      - Users
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/PasswordFields"
        required: true
      responses:
        "204":
          description: No Content
  /api/activity:
    get:
      summary: "Read throughput, failures, and wait and run percentiles for each of\
        \ the last minutes"
      tags:
      - Overview
      parameters:
      - name: minutes
        in: query
        schema:
          type: string
      - name: queue
        in: query
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Minutes"
  /api/audit:
    get:
      summary: "Read the audit trail, newest first"
      tags:
      - Audit
      parameters:
      - name: action
        in: query
        schema:
          type: string
          default: ""
      - name: cursor
        in: query
        schema:
          type: string
      - name: limit
        in: query
        schema:
          type: string
      - name: subject
        in: query
        schema:
          type: string
          default: ""
      - name: user
        in: query
        schema:
          type: string
          default: ""
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/AuditList"
  /api/batches:
    get:
      summary: List what each batch queue has collected; search with q=kind:batch
        for the batches
      tags:
      - Queues
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BatchQueueList"
  /api/bulk:
    post:
      summary: "Preview: freeze a search's matches, or the jobs whose ids are the\
        \ body"
      tags:
      - Bulk operations
      parameters:
      - name: action
        in: query
        schema:
          type: string
      - name: cause
        in: query
        schema:
          type: string
      - name: correlationId
        in: query
        schema:
          type: string
      - description: "The earliest time of submission, like 2027-03-28T14:05:00Z or\
          \ 2h ago"
        name: from
        in: query
        schema:
          type: string
      - name: kind
        in: query
        schema:
          type: string
      - name: label
        in: query
        schema:
          type: string
      - name: parent
        in: query
        schema:
          type: string
      - description: name=value
        name: property
        in: query
        schema:
          type: string
      - name: publication
        in: query
        schema:
          type: string
      - description: "As in the search box: field:value terms, or an id, correlation\
          \ ID, label or property value"
        name: q
        in: query
        schema:
          type: string
      - name: queue
        in: query
        schema:
          type: string
      - description: "One state, or several with commas"
        name: state
        in: query
        schema:
          type: array
          items:
            type: string
      - name: submitter
        in: query
        schema:
          type: string
      - name: to
        in: query
        schema:
          type: string
      - name: until
        in: query
        schema:
          type: string
      - description: The zone of times without an offset; UTC if absent
        name: zone
        in: query
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BulkJson"
    get:
      summary: List the newest operations
      tags:
      - Bulk operations
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BulkList"
  /api/bulk/{id}:
    get:
      summary: Read an operation's progress
      tags:
      - Bulk operations
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BulkJson"
  /api/bulk/{id}/confirm:
    post:
      summary: Start a previewed operation; a second call changes nothing
      tags:
      - Bulk operations
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - name: perSecond
        in: query
        schema:
          type: string
      - name: tryFirst
        in: query
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BulkJson"
  /api/bulk/{id}/release:
    post:
      summary: "Go on with the rest, or change the rate"
      tags:
      - Bulk operations
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - name: perSecond
        in: query
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BulkJson"
  /api/bulk/{id}/stop:
    post:
      summary: "End an operation, leaving the remaining jobs as they are"
      tags:
      - Bulk operations
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BulkJson"
  /api/clients:
    get:
      summary: List the JMS and STOMP clients that are connected
      tags:
      - Overview
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ClientList"
  /api/failures:
    get:
      summary: List the causes of failure on each queue; search with cause=ID for
        their jobs
      tags:
      - Overview
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CauseList"
  /api/groups:
    get:
      summary: List the groups
      tags:
      - Users
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/GroupList"
  /api/groups/{name}:
    put:
      summary: "Create a group, or replace its grants"
      tags:
      - Users
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/GroupFields"
        required: true
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/GroupRecord"
    get:
      summary: "Read a group, with its members and grants"
      tags:
      - Users
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/GroupRecord"
    delete:
      summary: Remove a group; its members lose its rights
      tags:
      - Users
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      responses:
        "204":
          description: No Content
  /api/health:
    get:
      summary: List the warnings about the server as a whole
      tags:
      - Overview
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Warnings"
  /api/jobs:
    get:
      summary: "Search the history, newest first"
      tags:
      - Jobs
      parameters:
      - name: action
        in: query
        schema:
          type: string
      - name: cause
        in: query
        schema:
          type: string
      - name: correlationId
        in: query
        schema:
          type: string
      - name: cursor
        in: query
        schema:
          type: string
      - description: "The earliest time of submission, like 2027-03-28T14:05:00Z or\
          \ 2h ago"
        name: from
        in: query
        schema:
          type: string
      - name: label
        in: query
        schema:
          type: string
      - name: limit
        in: query
        schema:
          type: string
      - name: oldestFirst
        in: query
        schema:
          type: string
      - name: parent
        in: query
        schema:
          type: string
      - description: name=value
        name: property
        in: query
        schema:
          type: string
      - name: publication
        in: query
        schema:
          type: string
      - description: "As in the search box: field:value terms, or an id, correlation\
          \ ID, label or property value"
        name: q
        in: query
        schema:
          type: string
      - name: queue
        in: query
        schema:
          type: string
      - description: "One state, or several with commas"
        name: state
        in: query
        schema:
          type: array
          items:
            type: string
      - name: submitter
        in: query
        schema:
          type: string
      - name: until
        in: query
        schema:
          type: string
      - description: The zone of times without an offset; UTC if absent
        name: zone
        in: query
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/JobPage"
  /api/jobs/counts:
    get:
      summary: Count a search's matches in each state
      tags:
      - Jobs
      parameters:
      - name: action
        in: query
        schema:
          type: string
      - name: cause
        in: query
        schema:
          type: string
      - name: correlationId
        in: query
        schema:
          type: string
      - description: "The earliest time of submission, like 2027-03-28T14:05:00Z or\
          \ 2h ago"
        name: from
        in: query
        schema:
          type: string
      - name: label
        in: query
        schema:
          type: string
      - name: parent
        in: query
        schema:
          type: string
      - description: name=value
        name: property
        in: query
        schema:
          type: string
      - name: publication
        in: query
        schema:
          type: string
      - description: "As in the search box: field:value terms, or an id, correlation\
          \ ID, label or property value"
        name: q
        in: query
        schema:
          type: string
      - name: queue
        in: query
        schema:
          type: string
      - description: "One state, or several with commas"
        name: state
        in: query
        schema:
          type: array
          items:
            type: string
      - name: submitter
        in: query
        schema:
          type: string
      - name: until
        in: query
        schema:
          type: string
      - description: The zone of times without an offset; UTC if absent
        name: zone
        in: query
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                type: object
                additionalProperties:
                  type: integer
                  format: int64
  /api/jobs/export:
    get:
      summary: "Stream all of a search's matches, as csv (the default) or jsonl"
      tags:
      - Jobs
      parameters:
      - name: action
        in: query
        schema:
          type: string
      - name: cause
        in: query
        schema:
          type: string
      - name: correlationId
        in: query
        schema:
          type: string
      - name: format
        in: query
        schema:
          type: string
      - description: "The earliest time of submission, like 2027-03-28T14:05:00Z or\
          \ 2h ago"
        name: from
        in: query
        schema:
          type: string
      - name: label
        in: query
        schema:
          type: string
      - name: parent
        in: query
        schema:
          type: string
      - description: name=value
        name: property
        in: query
        schema:
          type: string
      - name: publication
        in: query
        schema:
          type: string
      - description: "As in the search box: field:value terms, or an id, correlation\
          \ ID, label or property value"
        name: q
        in: query
        schema:
          type: string
      - name: queue
        in: query
        schema:
          type: string
      - description: "One state, or several with commas"
        name: state
        in: query
        schema:
          type: array
          items:
            type: string
      - name: submitter
        in: query
        schema:
          type: string
      - name: until
        in: query
        schema:
          type: string
      - description: The zone of times without an offset; UTC if absent
        name: zone
        in: query
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            '*/*': {}
  /api/jobs/{id}:
    get:
      summary: "Read a job; with wait, once it has finished"
      tags:
      - Jobs
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - name: wait
        in: query
        schema:
          type: string
      responses:
        "202":
          description: The wait ended before the job did
        "200":
          description: The job
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
  /api/jobs/{id}/body:
    get:
      summary: Download the body as it was sent
      tags:
      - Jobs
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            '*/*': {}
  /api/jobs/{id}/cancel:
    post:
      summary: "Cancel a job that has not started, or ask a running one to stop"
      tags:
      - Jobs
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
  /api/jobs/{id}/dismiss:
    post:
      summary: Mark a failed or interrupted job as dealt with
      tags:
      - Jobs
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
  /api/jobs/{id}/move:
    post:
      summary: Move a job that has not started to another queue
      tags:
      - Jobs
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - name: queue
        in: query
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
  /api/jobs/{id}/peek:
    get:
      summary: Look at a job and its body without taking it
      tags:
      - Pulling
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - name: headersOnly
        in: query
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Peeked"
  /api/jobs/{id}/resend:
    post:
      summary: Send a copy of the job with the request's body
      tags:
      - Jobs
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - description: "true for text, which a JMS consumer gets as a TextMessage"
        name: text
        in: query
        schema:
          type: string
      responses:
        "202":
          description: The copy
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
  /api/jobs/{id}/result:
    get:
      summary: Download what the worker returned
      tags:
      - Jobs
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            '*/*': {}
  /api/jobs/{id}/retry:
    post:
      summary: Run a finished job again under the same id
      tags:
      - Jobs
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
  /api/jobs/{id}/why:
    get:
      summary: Say why the job is where it is
      tags:
      - Jobs
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Why"
  /api/leases/{lease}/complete:
    post:
      summary: End the job with the request's body as its result; 409 if the lease
        has ended
      tags:
      - Pulling
      parameters:
      - name: lease
        in: path
        required: true
        schema:
          type: string
      - description: "true for text, which a JMS consumer gets as a TextMessage"
        name: text
        in: query
        schema:
          type: string
      responses:
        "201":
          description: Created
  /api/leases/{lease}/fail:
    post:
      summary: End the attempt with the request's text as its error; 409 if the lease
        has ended
      tags:
      - Pulling
      parameters:
      - name: lease
        in: path
        required: true
        schema:
          type: string
      - description: "true for text, which a JMS consumer gets as a TextMessage"
        name: text
        in: query
        schema:
          type: string
      responses:
        "201":
          description: Created
  /api/leases/{lease}/heartbeat:
    post:
      summary: Renew the lease; 409 if it has ended
      tags:
      - Pulling
      parameters:
      - name: lease
        in: path
        required: true
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Renewal"
  /api/leases/{lease}/progress:
    post:
      summary: Report progress and renew the lease; 409 if it has ended
      tags:
      - Pulling
      parameters:
      - name: lease
        in: path
        required: true
        schema:
          type: string
      - name: percent
        in: query
        schema:
          type: string
      - name: status
        in: query
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Renewal"
  /api/metrics:
    get:
      summary: "Read the metrics of the server and its queues, for Prometheus"
      tags:
      - Overview
      responses:
        "200":
          description: OK
          content:
            text/plain: {}
  /api/queues:
    get:
      summary: List the queues and subscriptions
      tags:
      - Queues
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/QueueList"
  /api/queues/{name}:
    put:
      summary: "Create a queue or a subscription (NAME@TOPIC), or change the settings\
        \ that are named"
      tags:
      - Queues
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              type: object
        required: true
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Queue"
    get:
      summary: Read a queue's settings and counts
      tags:
      - Queues
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Queue"
    delete:
      summary: Remove a queue and cancel its unfinished jobs; its history stays
      tags:
      - Queues
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      responses:
        "204":
          description: No Content
  /api/queues/{name}/batch:
    post:
      summary: Release the collected jobs now
      tags:
      - Queues
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Released"
    get:
      summary: Count the jobs that a batch queue has collected
      tags:
      - Queues
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Collected"
  /api/queues/{name}/jobs:
    post:
      summary: "Send a job whose body is the request's; with wait, answer once it\
        \ has finished"
      tags:
      - Sending
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      - description: Picks the worker method
        name: action
        in: query
        schema:
          type: string
      - description: The id of a job that must succeed first
        name: after
        in: query
        schema:
          type: string
      - name: correlationId
        in: query
        schema:
          type: string
      - description: The job starts no sooner than this long after the send
        name: delay
        in: query
        schema:
          type: string
      - description: false for no reply when the job expires
        name: expiryNotice
        in: query
        schema:
          type: string
      - name: label
        in: query
        schema:
          type: string
      - description: A queue that gets the result if the job succeeds after its time
          to live
        name: lateNoticeTo
        in: query
        schema:
          type: string
      - description: "Jobs with one key run one at a time, in order"
        name: orderKey
        in: query
        schema:
          type: string
      - description: From 0 to 9; higher goes first
        name: priority
        in: query
        schema:
          type: string
      - description: "name=value, or with a JMS type, like amount:int=5"
        name: property
        in: query
        schema:
          type: array
          items:
            type: string
      - description: The job starts no sooner than this time
        name: runAt
        in: query
        schema:
          type: string
      - description: "true for text, which a JMS consumer gets as a TextMessage"
        name: text
        in: query
        schema:
          type: string
      - description: "The job expires unless it starts within this long, like 500ms\
          \ or 10s"
        name: ttl
        in: query
        schema:
          type: string
      - name: wait
        in: query
        schema:
          type: string
      - description: The zone of a runAt without an offset; UTC if absent
        name: zone
        in: query
        schema:
          type: string
      - description: All sends of one key to one queue make one job
        name: Idempotency-Key
        in: header
        schema:
          type: string
      - description: "W3C trace context, which the worker gets"
        name: traceparent
        in: header
        schema:
          type: string
      - name: tracestate
        in: header
        schema:
          type: array
          items:
            type: string
      responses:
        "200":
          description: "The job, finished within the wait"
        "202":
          description: "The job, stored durably"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
  /api/queues/{name}/jobs/bulk:
    post:
      summary: "Send a JSON array of jobs, all or none"
      description: "Each object has action, body or base64, contentType, properties,\
        \ idempotencyKey, and any option of a single send."
      tags:
      - Sending
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      - description: "W3C trace context, which the worker gets"
        name: traceparent
        in: header
        schema:
          type: string
      - name: tracestate
        in: header
        schema:
          type: array
          items:
            type: string
      responses:
        "202":
          description: The jobs' ids
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Sent"
  /api/queues/{name}/pause:
    post:
      summary: "Let running jobs finish, and start no others"
      tags:
      - Queues
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Queue"
  /api/queues/{name}/peek:
    get:
      summary: "Look at the waiting jobs, oldest first, without taking them"
      tags:
      - Pulling
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      - name: cursor
        in: query
        schema:
          type: string
      - name: headersOnly
        in: query
        schema:
          type: string
      - name: limit
        in: query
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PeekedPage"
  /api/queues/{name}/resume:
    post:
      summary: Undo a pause
      tags:
      - Queues
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Queue"
  /api/queues/{name}/take:
    post:
      summary: "Take the next job under a lease; with wait, as a long poll"
      tags:
      - Pulling
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      - name: correlationId
        in: query
        schema:
          type: string
      - name: selector
        in: query
        schema:
          type: string
      - name: wait
        in: query
        schema:
          type: string
      responses:
        "204":
          description: No job came
        "200":
          description: The job and its lease
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Taken"
  /api/schedules:
    get:
      summary: List the schedules
      tags:
      - Schedules
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ScheduleList"
  /api/schedules/_preview:
    get:
      summary: Show when a cron expression would run
      tags:
      - Schedules
      parameters:
      - name: after
        in: query
        schema:
          type: string
      - name: count
        in: query
        schema:
          type: string
      - name: cron
        in: query
        schema:
          type: string
      - name: zone
        in: query
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/NextRuns"
  /api/schedules/{name}:
    put:
      summary: "Create a schedule, or change the settings that are named"
      tags:
      - Schedules
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              type: object
        required: true
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ScheduleJson"
    get:
      summary: Read a schedule and its next runs
      tags:
      - Schedules
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ScheduleJson"
    delete:
      summary: Remove a schedule; its jobs stay
      tags:
      - Schedules
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      responses:
        "204":
          description: No Content
  /api/schedules/{name}/pause:
    post:
      summary: Stop the runs
      tags:
      - Schedules
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ScheduleJson"
  /api/schedules/{name}/resume:
    post:
      summary: Go on with the next run from now
      tags:
      - Schedules
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ScheduleJson"
  /api/schedules/{name}/run:
    post:
      summary: Send the schedule's job now
      tags:
      - Schedules
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Run"
  /api/targets:
    get:
      summary: "List the targets, without their secrets"
      tags:
      - Targets
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TargetList"
  /api/targets/{name}:
    put:
      summary: "Create a target, or replace it whole"
      tags:
      - Targets
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              type: object
        required: true
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TargetRecord"
    get:
      summary: "Read a target, without its secrets"
      tags:
      - Targets
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TargetRecord"
    delete:
      summary: Remove a target
      tags:
      - Targets
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      responses:
        "204":
          description: No Content
  /api/topics:
    get:
      summary: List the topics with their subscriptions
      tags:
      - Topics
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TopicList"
  /api/topics/{name}:
    put:
      summary: Create a topic if it is missing
      tags:
      - Topics
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Topic"
    get:
      summary: Read a topic's subscriptions
      tags:
      - Topics
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Topic"
    delete:
      summary: Remove a topic and its subscriptions
      tags:
      - Topics
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      responses:
        "204":
          description: No Content
  /api/topics/{name}/events:
    get:
      summary: "Stream what is published from now on, as server-sent events"
      tags:
      - Topics
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      - name: selector
        in: query
        schema:
          type: string
      responses:
        "204":
          description: No Content
  /api/topics/{name}/messages:
    post:
      summary: Publish the request's body; each matching subscription gets a job
      tags:
      - Topics
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      - description: Picks the worker method
        name: action
        in: query
        schema:
          type: string
      - description: The id of a job that must succeed first
        name: after
        in: query
        schema:
          type: string
      - name: correlationId
        in: query
        schema:
          type: string
      - description: The job starts no sooner than this long after the send
        name: delay
        in: query
        schema:
          type: string
      - description: false for no reply when the job expires
        name: expiryNotice
        in: query
        schema:
          type: string
      - name: label
        in: query
        schema:
          type: string
      - description: A queue that gets the result if the job succeeds after its time
          to live
        name: lateNoticeTo
        in: query
        schema:
          type: string
      - description: "Jobs with one key run one at a time, in order"
        name: orderKey
        in: query
        schema:
          type: string
      - description: From 0 to 9; higher goes first
        name: priority
        in: query
        schema:
          type: string
      - description: "name=value, or with a JMS type, like amount:int=5"
        name: property
        in: query
        schema:
          type: array
          items:
            type: string
      - description: The job starts no sooner than this time
        name: runAt
        in: query
        schema:
          type: string
      - description: "true for text, which a JMS consumer gets as a TextMessage"
        name: text
        in: query
        schema:
          type: string
      - description: "The job expires unless it starts within this long, like 500ms\
          \ or 10s"
        name: ttl
        in: query
        schema:
          type: string
      - description: The zone of a runAt without an offset; UTC if absent
        name: zone
        in: query
        schema:
          type: string
      - description: All sends of one key to one queue make one job
        name: Idempotency-Key
        in: header
        schema:
          type: string
      - description: "W3C trace context, which the worker gets"
        name: traceparent
        in: header
        schema:
          type: string
      - name: tracestate
        in: header
        schema:
          type: array
          items:
            type: string
      responses:
        "202":
          description: The publication's id
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Published"
  /api/users:
    get:
      summary: List the users
      tags:
      - Users
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/UserList"
  /api/users/{name}:
    put:
      summary: "Create a user, or change the fields that are given"
      tags:
      - Users
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/UserFields"
        required: true
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/UserRecord"
    get:
      summary: "Read a user, with its groups, grants and tokens"
      tags:
      - Users
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/UserRecord"
    delete:
      summary: Remove a user and its tokens
      tags:
      - Users
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      responses:
        "204":
          description: No Content
  /api/users/{name}/tokens:
    post:
      summary: "Make a token, whose text only this answer has"
      tags:
      - Users
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/TokenFields"
        required: false
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/NewToken"
  /api/users/{name}/tokens/{id}:
    delete:
      summary: Revoke a token
      tags:
      - Users
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - name: name
        in: path
        required: true
        schema:
          type: string
      responses:
        "204":
          description: No Content
  /api/workers:
    get:
      summary: List the worker methods that are deployed on this node
      tags:
      - Overview
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WorkerList"
servers:
- url: /waybill
