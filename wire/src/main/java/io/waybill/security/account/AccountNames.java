package io.waybill.security.account;

import io.waybill.internal.text.Names;
import java.text.Normalizer;

/** The canonical form of user and group names. */
public final class AccountNames {
  private AccountNames() {}

  /**
   * Returns the name in lower case and in Unicode NFKC, with a straight apostrophe, so that the
   * spellings of different keyboards compare equal.
   */
  public static String normalizeName(String name) {
    // Lower-casing can produce a sequence that is no longer normalized.
    return toNfkc(Names.toKey(toNfkc(name))).replace('’', '\'');
  }

  private static String toNfkc(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFKC);
  }
}
