package io.waybill.web.job;

import io.waybill.JobQuery;
import io.waybill.JobRecord;
import io.waybill.Jobs;
import io.waybill.Limits;
import io.waybill.Page;
import io.waybill.WaybillException;
import io.waybill.web.http.Download;
import io.waybill.web.http.JsonFormat;
import io.waybill.web.http.Problem;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.BufferedWriter;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/** Streams all matches of a search to a file, holding one page in memory at a time. */
enum ExportFormat {
  CSV("text/csv;charset=UTF-8") {
    @Override
    String formatHeader() {
      // Without the byte order mark, Excel reads the file in a legacy charset.
      return "\uFEFF"
          + formatCsvRow(
              "id",
              "queue",
              "action",
              "state",
              "submitter",
              "correlationId",
              "label",
              "priority",
              "submittedAt",
              "startedAt",
              "finishedAt",
              "durationMs",
              "attempts",
              "error",
              "properties");
    }

    @Override
    String formatJob(JobJson job) {
      return formatCsvRow(
          job.id(),
          job.queue(),
          job.action(),
          job.state(),
          job.submitter(),
          job.correlationId(),
          job.label(),
          job.priority(),
          job.submittedAt(),
          job.startedAt(),
          job.finishedAt(),
          job.durationMs(),
          job.attempts().size(),
          job.error(),
          JsonFormat.toJson(job.properties()));
    }

    @Override
    String formatTruncationNotice(String reason) {
      return formatCsvRow("The export is incomplete: " + reason);
    }
  },
  JSONL("application/jsonl") {
    @Override
    String formatHeader() {
      return "";
    }

    @Override
    String formatJob(JobJson job) {
      return JsonFormat.toJson(job) + "\n";
    }

    @Override
    String formatTruncationNotice(String reason) {
      return JsonFormat.toJson(Map.of("incomplete", reason)) + "\n";
    }
  };

  private static final Pattern FORMULA_PREFIX = Pattern.compile("[\\t\\r\\n]|\\s*[=+\\-@]");
  private static final CSVFormat FORMAT =
      CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.ALL).get();

  private final String mediaType;

  ExportFormat(String mediaType) {
    this.mediaType = mediaType;
  }

  abstract String formatHeader();

  abstract String formatJob(JobJson job);

  abstract String formatTruncationNotice(String reason);

  static ExportFormat fromName(String name) {
    return Arrays.stream(values())
        .filter(format -> format.name().equalsIgnoreCase(name))
        .findAny()
        .orElseThrow(() -> WaybillException.invalid("\"%s\" is neither csv nor jsonl", name));
  }

  Response createResponse(Jobs jobs, JobQuery query) {
    // Read the first page before the response is committed, while an error can still set the
    // status.
    Page<JobRecord> firstPage = jobs.search(query.page(null, Limits.PAGE_SIZE));
    StreamingOutput output =
        stream -> {
          var out = new BufferedWriter(new OutputStreamWriter(stream, StandardCharsets.UTF_8));
          out.write(formatHeader());
          try {
            for (Page<JobRecord> page = firstPage;
                ;
                page = jobs.search(query.page(page.next(), Limits.PAGE_SIZE))) {
              for (JobRecord job : page.items()) {
                out.write(formatJob(JobJson.of(job)));
              }
              if (page.next() == null) {
                break;
              }
            }
          } catch (RuntimeException e) {
            out.write(formatTruncationNotice(Problem.of(e).detail()));
          }
          out.flush();
        };
    return Download.createAttachment(output, mediaType, "jobs." + name().toLowerCase(Locale.ROOT))
        .build();
  }

  // A leading apostrophe stops a spreadsheet from evaluating a cell as a formula.
  static String formatCsvRow(@Nullable Object... values) {
    Object[] cells =
        Arrays.stream(values)
            .map(value -> Objects.toString(value, ""))
            .map(cell -> FORMULA_PREFIX.matcher(cell).lookingAt() ? "'" + cell : cell)
            .toArray();
    return FORMAT.format(cells) + "\r\n";
  }
}
