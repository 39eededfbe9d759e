package io.waybill.server.action;

import io.waybill.Body;
import io.waybill.wire.message.JobMetadata;
import jakarta.activation.DataHandler;
import jakarta.activation.DataSource;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.ContentType;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.ParseException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Objects;

/** A job as a mail message. Every attempt writes the same Message-ID. */
final class JobMimeMessage extends MimeMessage {
  private static final String CHARSET = "UTF-8";

  private final JobMetadata job;
  private final InternetAddress from;

  JobMimeMessage(Session session, JobMetadata job, InternetAddress from) {
    super(session);
    this.job = job;
    this.from = from;
  }

  void populate(MailRecipients recipients, Body body) throws MessagingException {
    setFrom(from);
    setRecipients(Message.RecipientType.TO, recipients.to().toArray(InternetAddress[]::new));
    setRecipients(Message.RecipientType.CC, recipients.cc().toArray(InternetAddress[]::new));
    setRecipients(Message.RecipientType.BCC, recipients.bcc().toArray(InternetAddress[]::new));
    setSubject(getJobProperty("subject"), CHARSET);
    String type = ContentTypes.of(body);
    String filename = getJobProperty("filename");
    if (filename.isEmpty() && (ContentTypes.isText(type) || body.kind() != Body.Kind.BYTES)) {
      setText(body.text(), CHARSET, type.matches("(?i)\\s*text/html\\b.*") ? "html" : "plain");
    } else {
      var attachment =
          new Attachment(
              body, toAttachmentType(type), filename.isEmpty() ? "attachment" : filename);
      setDataHandler(new DataHandler(attachment));
      // Without this header, Jakarta Mail adds a guessed charset to a text type.
      setHeader("Content-Type", attachment.type());
      setFileName(attachment.getName());
    }
    // SMTP rewrites line ends under every other encoding that Jakarta Mail would choose.
    setHeader("Content-Transfer-Encoding", "base64");
    saveChanges();
  }

  // RFC 2045, section 6.4, forbids base64 for the composite types.
  private static String toAttachmentType(String type) {
    try {
      var parsed = new ContentType(type);
      return parsed.match("multipart/*") || parsed.match("message/*") ? ContentTypes.BINARY : type;
    } catch (ParseException e) {
      return ContentTypes.BINARY;
    }
  }

  @Override
  protected void updateMessageID() throws MessagingException {
    String domain = from.getAddress().substring(from.getAddress().lastIndexOf('@') + 1);
    setHeader("Message-ID", "<%s.%d@%s>".formatted(job.id(), job.run(), domain));
  }

  private String getJobProperty(String name) {
    return toSingleLine(Objects.requireNonNullElse(job.headers().getText(name), ""));
  }

  static String toSingleLine(String text) {
    return text.replaceAll("\\p{Cntrl}+", " ").strip();
  }

  private record Attachment(Body body, String type, String name) implements DataSource {
    @Override
    public InputStream getInputStream() {
      return body.open();
    }

    @Override
    public OutputStream getOutputStream() throws IOException {
      throw new IOException("A job's body cannot be changed");
    }

    @Override
    public String getContentType() {
      return type;
    }

    @Override
    public String getName() {
      return name;
    }
  }
}
