package io.waybill.security.account;

import io.waybill.Right;
import java.util.Set;

/**
 * Rights on the queues and topics whose names match a pattern, where {@code *} matches any text.
 */
public record Grant(String pattern, Set<Right> rights) {
  /** The pattern that matches every name. */
  public static final String MATCH_ALL = "*";
}
