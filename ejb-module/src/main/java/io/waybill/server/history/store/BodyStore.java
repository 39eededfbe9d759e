package io.waybill.server.history.store;

import io.waybill.Body;
import io.waybill.JobId;
import io.waybill.WaybillException;
import io.waybill.server.persistence.BatchSql;
import io.waybill.server.persistence.Database;
import io.waybill.wire.codec.BodyCodec;
import io.waybill.wire.codec.EnumCodes;
import io.waybill.wire.message.InternalProperties;
import io.waybill.wire.message.JobIdGenerator;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.hibernate.StatelessSession;
import org.jspecify.annotations.Nullable;

/**
 * Stores bodies and results. A large one is stored in parts, so that it is never fully in memory.
 */
@ApplicationScoped
public class BodyStore {
  private static final int PART_BYTES = 256 << 10;
  private static final int MAX_WRITE_BYTES = 4 << 20;

  @Inject Database database;

  /** The jobs of one publication share their body. */
  static UUID getBodyId(JobRow row) {
    JobId publication = row.getDecodedHeaders().getJobId(InternalProperties.PUBLICATION);
    return publication == null ? row.id : publication.uuid();
  }

  static UUID getResultId(JobRow row) {
    return JobIdGenerator.hash(row.id + " result");
  }

  public static void writeBodies(StatelessSession session, Map<UUID, Body> bodiesById) {
    BatchSql.executeForIds(
        session, "delete from job_content where id = any(?)", List.copyOf(bodiesById.keySet()));
    List<@Nullable Object[]> parts = new ArrayList<>();
    long byteCount = 0;
    for (var entry : bodiesById.entrySet()) {
      try (InputStream in = entry.getValue().open()) {
        int partIndex = 0;
        for (byte[] part = in.readNBytes(PART_BYTES);
            part.length > 0;
            part = in.readNBytes(PART_BYTES)) {
          parts.add(new @Nullable Object[] {entry.getKey(), partIndex++, part});
          byteCount += part.length;
          if (byteCount > MAX_WRITE_BYTES) {
            insertParts(session, parts);
            byteCount = 0;
          }
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    insertParts(session, parts);
  }

  private static void insertParts(StatelessSession session, List<@Nullable Object[]> parts) {
    BatchSql.insert(session, "job_content", "id,part,bytes", parts);
    parts.clear();
  }

  public Body readBody(JobRow row) {
    if (row.isBodyDeleted()) {
      throw createRemovedException("body", row);
    }
    return readContent(EnumCodes.toBodyKind(row.bodyKind), row.bodyType, row.body, getBodyId(row));
  }

  public Body readResult(JobRow row) {
    if (row.isResultDeleted()) {
      throw createRemovedException("result", row);
    }
    return readContent(
        EnumCodes.toBodyKind(row.resultKind), row.resultType, row.result, getResultId(row));
  }

  private static WaybillException createRemovedException(String contentName, JobRow row) {
    return WaybillException.notFound(
        "The %s of job %s was removed after its queue's keepBodies", contentName, row.getJobId());
  }

  private Body readContent(
      Body.Kind kind, @Nullable String contentType, byte @Nullable [] inlineBytes, UUID id) {
    if (kind == Body.Kind.NONE) {
      return Body.NONE;
    } else if (inlineBytes != null) {
      return BodyCodec.fromStoredForm(kind, contentType, inlineBytes);
    }
    Body stored =
        Body.collect(
            kind == Body.Kind.MAP ? Body.Kind.BYTES : kind,
            contentType,
            out -> {
              int partIndex = 0;
              for (byte[] part = readPart(id, partIndex);
                  part.length > 0;
                  part = readPart(id, ++partIndex)) {
                out.write(part);
              }
            });
    if (stored.size() == 0) {
      throw WaybillException.notFound("The content %s has just been removed from the history", id);
    } else if (kind != Body.Kind.MAP) {
      return stored;
    }
    try (stored) {
      return BodyCodec.fromStoredForm(kind, contentType, stored.bytes());
    }
  }

  private byte[] readPart(UUID id, int partIndex) {
    return database.read(session ->
        session
            .createNativeQuery(
                "select bytes from job_content where id = :id and part = :part", byte[].class)
            .setParameter("id", id)
            .setParameter("part", partIndex)
            .uniqueResultOptional()
            .orElse(new byte[0]));
  }
}
