package io.waybill.server.action;

import io.waybill.WaybillException;
import io.waybill.internal.text.Strings;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import java.io.UnsupportedEncodingException;
import java.text.Normalizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses lists of mail addresses. */
final class MailAddresses {
  private static final int MAX_ADDRESS_COUNT = 100;
  private static final Pattern QUOTED_OR_SEMICOLON_OR_DOMAIN =
      Pattern.compile("\"[^\"]*+\"|;|@[^\\s\"(),;<>@]++");
  // Zero-width spaces and direction marks, which come with an address copied from a document.
  private static final Pattern INVISIBLE =
      Pattern.compile("[\\x{200B}\\x{200E}\\x{200F}\\x{202A}-\\x{202E}\\x{FEFF}]");

  private MailAddresses() {}

  /** Parses addresses separated by commas or semicolons, and converts domains to Punycode. */
  static InternetAddress[] parseList(String field, String list) {
    try {
      InternetAddress[] addresses = InternetAddress.parse(normalizeList(list), true);
      if (addresses.length > MAX_ADDRESS_COUNT) {
        throw WaybillException.tooLarge("there are more than %d addresses", MAX_ADDRESS_COUNT);
      }
      for (InternetAddress address : addresses) {
        address.validate();
        // Encodes a name that is not ASCII.
        address.setPersonal(address.getPersonal(), "UTF-8");
      }
      return addresses;
    } catch (AddressException | UnsupportedEncodingException e) {
      throw WaybillException.invalid(
              "\"%s\" is not a list of mail addresses: %s", list, e.getMessage())
          .inField(field);
    } catch (WaybillException e) {
      throw e.inField(field);
    }
  }

  private static String normalizeList(String list) {
    String visible =
        Strings.normalizeSpaces(
            JobMimeMessage.toSingleLine(INVISIBLE.matcher(list).replaceAll("")));
    return QUOTED_OR_SEMICOLON_OR_DOMAIN
        .matcher(Normalizer.normalize(visible, Normalizer.Form.NFC))
        .replaceAll(match -> Matcher.quoteReplacement(normalizeToken(match.group())));
  }

  private static String normalizeToken(String token) {
    return switch (token.charAt(0)) {
      case ';' -> ",";
      case '@' -> "@" + HostNames.toAscii(token.substring(1));
      default -> token;
    };
  }
}
