package io.waybill.security.authentication;

/**
 * A node's credentials for an external broker. It logs in as Artemis's cluster user, whose password
 * the broker checks before it calls any security manager.
 */
public final class NodeCredentials {
  public static final String USER = "waybill.node";

  /** The setting that holds the password, on the broker and on each node. */
  public static final String PASSWORD_SETTING = "WAYBILL_NODE_PASSWORD";

  public static final int MIN_PASSWORD_LENGTH = 16;

  private NodeCredentials() {}
}
