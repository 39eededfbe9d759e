package io.waybill.web.send;

import io.waybill.Job;
import io.waybill.Limits;
import io.waybill.WaybillException;
import io.waybill.web.http.BufferedUpload;
import io.waybill.web.http.JsonInput;
import jakarta.json.stream.JsonParser;
import jakarta.json.stream.JsonParser.Event;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;

/** Reads many jobs from one JSON array, or from JSON Lines. */
final class BulkSendParser {
  // Estimates of the heap that a send needs until its commit, the broker's copies included.
  private static final int HEAP_BYTES_PER_INPUT_BYTE = 5;
  private static final int HEAP_BYTES_PER_JOB = 1500;
  private static final int HEAP_BYTES_PER_PROPERTY = 250;

  // A group above the limit of one send is committed in parts, so its other jobs are only parsed.
  private static final int HEAP_BYTES_PER_PARSED_JOB = 400;
  private static final long MAX_HEAP_BYTES = Runtime.getRuntime().maxMemory() / 2;

  private final String queue;
  private final long inputBytes;
  private final List<Job> jobs = new ArrayList<>();
  private long propertyCount;
  private int maxJobCount = Limits.JOBS_PER_SEND;

  BulkSendParser(String queue, long inputBytes) {
    this.queue = queue;
    this.inputBytes = inputBytes;
  }

  static List<Job> parseJobs(String queue, InputStream json, int maxJobCount) {
    BufferedUpload upload = BufferedUpload.receiveStream(json, Limits.BODY_BYTES);
    var bulkSend = new BulkSendParser(queue, upload.getSize());
    bulkSend.maxJobCount = maxJobCount;
    bulkSend.checkHeapLimit();
    try {
      upload.reserveHeap(bulkSend.estimateMaxHeapBytes(upload.openStream()));
      return bulkSend.readJobs(JsonInput.openReader(upload));
    } catch (CharacterCodingException e) {
      throw createEncodingError();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  // An upper bound that needs no parsing: each job has a brace, and each property has a colon.
  private long estimateMaxHeapBytes(InputStream json) throws IOException {
    long braceCount = 0;
    long colonCount = 0;
    byte[] buffer = new byte[8192];
    for (int length = json.read(buffer); length >= 0; length = json.read(buffer)) {
      for (int index = 0; index < length; index++) {
        braceCount += buffer[index] == '{' ? 1 : 0;
        colonCount += buffer[index] == ':' ? 1 : 0;
      }
    }
    return estimateHeapBytes(Math.min(braceCount, maxJobCount), colonCount);
  }

  private long estimateHeapBytes(long jobCount, long totalPropertyCount) {
    return inputBytes * HEAP_BYTES_PER_INPUT_BYTE
        + Math.min(jobCount, Limits.JOBS_PER_SEND) * HEAP_BYTES_PER_JOB
        + Math.max(0, jobCount - Limits.JOBS_PER_SEND) * HEAP_BYTES_PER_PARSED_JOB
        + totalPropertyCount * HEAP_BYTES_PER_PROPERTY;
  }

  private void checkHeapLimit() {
    if (estimateHeapBytes(jobs.size(), propertyCount) > MAX_HEAP_BYTES) {
      throw WaybillException.tooLarge(
          "This bulk send of %d bytes needs more than %d MiB, half of the server's heap; split it",
          inputBytes, MAX_HEAP_BYTES >> 20);
    }
  }

  List<Job> readJobs(BufferedReader reader) throws IOException {
    int lineNumber = 1;
    int firstChar;
    do {
      reader.mark(1);
      firstChar = reader.read();
      lineNumber += firstChar == '\n' ? 1 : 0;
    } while (firstChar >= 0 && Character.isWhitespace(firstChar));
    reader.reset();
    switch (firstChar) {
      case '[' -> readArray(reader);
      case '{' -> readLines(reader, lineNumber);
      default ->
          throw WaybillException.invalid(
              "The body must be a JSON array of objects, or JSON Lines with one object per line");
    }
    return jobs;
  }

  private void readArray(BufferedReader reader) {
    try (JsonParser parser = BulkJobParser.createParser(reader)) {
      parser.next();
      for (Event event = parser.next(); event != Event.END_ARRAY; event = parser.next()) {
        addJob(parser, event, "[" + jobs.size() + "]");
      }
      requireEnd(parser);
    } catch (RuntimeException e) {
      throw convertParserError(e, "The body is not valid JSON");
    }
  }

  private void readLines(BufferedReader reader, int firstLineNumber) throws IOException {
    int lineNumber = firstLineNumber;
    for (String line = reader.readLine(); line != null; line = reader.readLine(), lineNumber++) {
      if (line.isBlank()) {
        continue;
      }
      try (JsonParser parser = BulkJobParser.createParser(new StringReader(line))) {
        addJob(parser, parser.next(), "line " + lineNumber);
        requireEnd(parser);
      } catch (RuntimeException e) {
        throw convertParserError(
            e, "Line " + lineNumber + " is not valid JSON Lines, which has one object per line");
      }
    }
  }

  private void addJob(JsonParser parser, Event firstEvent, String location) {
    if (jobs.size() == maxJobCount) {
      throw WaybillException.tooLarge("One send takes at most %d jobs", maxJobCount);
    }
    try {
      jobs.add(new BulkJobParser(parser).parseJob(firstEvent, queue));
    } catch (WaybillException e) {
      throw e.inField(location);
    }
    propertyCount += jobs.getLast().properties().size();
    checkHeapLimit();
  }

  private static void requireEnd(JsonParser parser) {
    if (parser.hasNext()) {
      throw new IllegalStateException("there is more than one JSON value");
    }
  }

  // The parser reports deep nesting and huge numbers as plain runtime exceptions.
  private static WaybillException convertParserError(RuntimeException error, String summary) {
    if (error instanceof WaybillException rejection) {
      return rejection;
    }
    return error.getCause() instanceof CharacterCodingException
        ? createEncodingError()
        : WaybillException.invalid("%s: %s", summary, error.getMessage());
  }

  private static WaybillException createEncodingError() {
    return WaybillException.invalid("The body is not UTF-8 text");
  }
}
