package io.waybill.server.action;

import io.waybill.WaybillException;
import io.waybill.wire.message.JobMetadata;
import jakarta.mail.internet.InternetAddress;
import java.util.List;
import java.util.stream.Stream;

/** The parsed recipients of one job. */
record MailRecipients(
    List<InternetAddress> to, List<InternetAddress> cc, List<InternetAddress> bcc) {
  static MailRecipients parse(JobMetadata job, String defaultTo) {
    var recipients =
        new MailRecipients(
            parseProperty(job, "to", defaultTo),
            parseProperty(job, "cc", ""),
            parseProperty(job, "bcc", ""));
    if (recipients.streamAll().findAny().isEmpty()) {
      throw WaybillException.invalid(
          "Neither the job's property \"to\" nor its target names a recipient");
    }
    return recipients;
  }

  private static List<InternetAddress> parseProperty(
      JobMetadata job, String name, String defaultList) {
    String list = job.headers().getText(name);
    return List.of(
        MailAddresses.parseList(name, list == null || list.isBlank() ? defaultList : list));
  }

  Stream<InternetAddress> streamAll() {
    return Stream.of(to, cc, bcc).flatMap(List::stream);
  }
}
