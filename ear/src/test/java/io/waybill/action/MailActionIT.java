package io.waybill.action;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetupTest;
import io.waybill.Body;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestServers;
import io.waybill.http.RestFixture;
import jakarta.mail.internet.MimeMessage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MailActionIT {
  private final RemoteEjbClient remote = new RemoteEjbClient(TestServers.getShared());
  private final HistoryClient history = new HistoryClient(TestServers.getShared());
  private final String name =
      RestFixture.createQueue("{\"retryDelay\": \"10ms\", \"maxAttempts\": 2}");
  private final GreenMail smtp = new GreenMail(ServerSetupTest.SMTP.dynamicPort());

  @BeforeEach
  void startSmtpServer() {
    smtp.start();
    smtp.setUser("waybill@example.org", "waybill", "hidden");
    putTarget("none", "hidden");
  }

  @AfterEach
  void stopSmtpServer() {
    smtp.stop();
  }

  @Test
  void textArrivesIntactAndASubjectCannotInjectAHeader() throws Exception {
    JobId id =
        sendMailJob(
            createJob("Grüße")
                .withProperty("to", "Zoë <zoe@example.org>")
                .withProperty("subject", "Größe\r\nBcc: other@example.org"));

    history.awaitState(id, JobState.SUCCEEDED);
    assertThat(smtp.getReceivedMessages()).hasSize(1);
    MimeMessage mail = smtp.getReceivedMessages()[0];
    assertThat(mail.getSubject()).isEqualTo("Größe Bcc: other@example.org");
    assertThat(mail.getHeader("To", ",")).isEqualTo("=?UTF-8?Q?Zo=C3=AB?= <zoe@example.org>");
    assertThat(mail.getContent()).isEqualTo("Grüße");
    assertThat(mail.getMessageID())
        .contains(id.toString())
        .isEqualTo(remote.getJobs().result(id).text());
  }

  @Test
  void bytesAreSentAsAnAttachmentToTheDefaultRecipient() throws Exception {
    byte[] bytes = {0, -1, 2, -3};

    history.awaitState(
        sendMailJob(createJob(bytes).withProperty("filename", "label.bin")), JobState.SUCCEEDED);

    MimeMessage mail = smtp.getReceivedMessages()[0];
    assertThat(mail.getHeader("To", ",")).isEqualTo("desk@example.org");
    assertThat(mail.getFileName()).isEqualTo("label.bin");
    assertThat(mail.getInputStream().readAllBytes()).isEqualTo(bytes);
  }

  @ParameterizedTest
  @CsvSource({
    "application/pdf, application/pdf",
    "text/csv, text/csv",
    "message/rfc822, application/octet-stream",
    "multipart/mixed; boundary=x, application/octet-stream",
    "pdf, application/octet-stream"
  })
  void asciiAttachmentKeepsItsLineEnds(String type, String expectedType) throws Exception {
    byte[] bytes = "%PDF-1.4\n.\r\nline\rtrailing space \n%%EOF".getBytes(US_ASCII);
    Job job =
        createJob(Body.of(Body.Kind.BYTES, type, bytes)).withProperty("filename", "Größe.pdf");

    history.awaitState(sendMailJob(job), JobState.SUCCEEDED);

    MimeMessage mail = smtp.getReceivedMessages()[0];
    assertThat(mail.getInputStream().readAllBytes()).isEqualTo(bytes);
    assertThat(mail.getContentType()).startsWith(expectedType).doesNotContain("charset");
    assertThat(mail.getFileName()).isEqualTo("Größe.pdf");
  }

  @Test
  void eachAddressOfAListGetsTheMailWithEitherSeparator() {
    history.awaitState(
        sendMailJob(
            createJob("x").withProperty("to", "a@example.org; b@example.org, c@example.org")),
        JobState.SUCCEEDED);

    assertThat(smtp.getReceivedMessages()).hasSize(3);
  }

  @Test
  void invalidAddressFailsWithoutARetry() {
    JobRecord job =
        history.awaitState(
            sendMailJob(createJob("x").withProperty("to", "nobody")), JobState.FAILED);

    assertThat(job.error()).contains("not a list of mail addresses");
    assertThat(job.attempts()).hasSize(1);
  }

  @Test
  void nothingIsSentWithAWrongPasswordOrAnUntrustedCertificate() {
    putTarget("none", "wrong");
    assertThat(history.awaitState(sendMailJob(createJob("x")), JobState.FAILED).attempts())
        .hasSize(2);
    putTarget("", "hidden");
    assertThat(history.awaitState(sendMailJob(createJob("x")), JobState.FAILED).error())
        .contains("certification path");

    assertThat(smtp.getReceivedMessages()).isEmpty();
  }

  private void putTarget(String security, String password) {
    String settings =
        """
        {"type": "mail", "host": "127.0.0.1", "port": %d, "security": "%s", "user": "waybill",
         "password": "%s", "from": "waybill@example.org", "to": "desk@example.org"}\
        """
            .formatted(smtp.getSmtp().getPort(), security, password);
    assertThat(RestFixture.REST.put("/targets/" + name, settings).assertSuccess().getText())
        .doesNotContain(password);
  }

  private Job createJob(Object body) {
    return Job.of(name, "mail", body).withProperty("target", name);
  }

  private JobId sendMailJob(Job job) {
    return remote.getWaybill().send(job);
  }
}
