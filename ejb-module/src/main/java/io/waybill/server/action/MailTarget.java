package io.waybill.server.action;

import io.waybill.Attempt;
import io.waybill.Body;
import io.waybill.WaybillException;
import io.waybill.server.settings.SettingsMap;
import io.waybill.wire.message.JobMetadata;
import jakarta.mail.Address;
import jakarta.mail.MessagingException;
import jakarta.mail.SendFailedException;
import jakarta.mail.Session;
import jakarta.mail.internet.InternetAddress;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.eclipse.angus.mail.smtp.SMTPTransport;

/** An SMTP server, and the sender's address to use on it. */
final class MailTarget implements Target {
  private final Properties smtpProperties = new Properties();
  private final SettingsMap settingsMap;
  private final InternetAddress from;

  MailTarget(SettingsMap settingsMap) {
    this.settingsMap = settingsMap;
    String security = settingsMap.parseChoice("security", "starttls", "tls", "none");
    String defaultPort =
        switch (security) {
          case "starttls" -> "587";
          case "tls" -> "465";
          default -> "25";
        };
    setSmtpProperty("host", ConnectionSettings.parseHost(settingsMap));
    setSmtpProperty("port", ConnectionSettings.parsePort(settingsMap, defaultPort));
    setSmtpProperty("starttls.enable", security.equals("starttls"));
    setSmtpProperty("starttls.required", security.equals("starttls"));
    setSmtpProperty("ssl.enable", security.equals("tls"));
    setSmtpProperty("ssl.checkserveridentity", true);
    setSmtpProperty("quitwait", false);
    for (String timeout : List.of("connectiontimeout", "timeout", "writetimeout")) {
      setSmtpProperty(timeout, ConnectionSettings.parseTimeout(settingsMap).toMillis());
    }
    from = settingsMap.parseValue("from", "", MailTarget::parseSingleAddress);
    MailAddresses.parseList("to", settingsMap.getText("to"));
  }

  private void setSmtpProperty(String name, Object value) {
    smtpProperties.setProperty("mail.smtp." + name, value.toString());
  }

  private static InternetAddress parseSingleAddress(String text) {
    InternetAddress[] addresses = MailAddresses.parseList("from", text);
    if (addresses.length != 1) {
      throw WaybillException.invalid("write one address");
    }
    return addresses[0];
  }

  @Override
  public Body deliverJob(JobMetadata job, Body body, Attempt attempt) throws MessagingException {
    var recipients = MailRecipients.parse(job, settingsMap.getText("to"));
    List<String> nonAsciiAddresses =
        Stream.concat(Stream.of(from), recipients.streamAll())
            .map(InternetAddress::getAddress)
            .filter(address -> !HostNames.isAscii(address))
            .toList();
    Session session = createSession(!nonAsciiAddresses.isEmpty());
    var message = new JobMimeMessage(session, job, from);
    message.populate(recipients, body);
    var transport = (SMTPTransport) session.getTransport("smtp");
    try {
      if (settingsMap.getText("user").isEmpty()) {
        transport.connect();
      } else {
        transport.connect(settingsMap.getText("user"), settingsMap.getRawValue("password"));
      }
      if (!nonAsciiAddresses.isEmpty() && !transport.supportsExtension("SMTPUTF8")) {
        throw WaybillException.invalid(
            "Nothing was sent, because the mail server does not support SMTPUTF8, which %s needs",
            String.join(", ", nonAsciiAddresses));
      }
      transport.sendMessage(message, message.getAllRecipients());
    } catch (SendFailedException e) {
      Address[] invalidAddresses = e.getInvalidAddresses();
      if (invalidAddresses != null && invalidAddresses.length > 0) {
        throw WaybillException.invalid(
            "Nothing was sent, because the mail server refused %s: %s",
            InternetAddress.toString(invalidAddresses), e.getNextException());
      }
      throw e;
    } finally {
      closeTransport(transport, attempt);
    }
    return Body.of(message.getMessageID());
  }

  // Without allowutf8, Jakarta Mail sends only the low byte of each character of an address.
  private Session createSession(boolean usesSmtpUtf8) {
    var properties = new Properties();
    properties.putAll(smtpProperties);
    properties.setProperty("mail.mime.allowutf8", String.valueOf(usesSmtpUtf8));
    return Session.getInstance(properties);
  }

  // The reply to the message data decides the outcome, so a failed QUIT must not cause a retry.
  private static void closeTransport(SMTPTransport transport, Attempt attempt) {
    try {
      transport.close();
    } catch (MessagingException e) {
      attempt.log("The SMTP connection did not close cleanly: " + e.getMessage());
    }
  }
}
