package io.waybill.wire.message;

import io.waybill.wire.address.Addresses;

/** The properties of the messages at {@link Addresses#NOTICES}. */
public final class PeerMessageProperties {
  /** The sending node's id. */
  public static final String FROM = "noticeFrom";

  /** The recipient node's id; absent in a broadcast. */
  public static final String TO = "noticeTo";

  /** The subject that selects the handler; absent in a response. */
  public static final String SUBJECT = "noticeSubject";

  /** Correlates a request with its responses. */
  public static final String REQUEST_ID = "noticeQuestion";

  /** In a response: the error that the handler raised. */
  public static final String ERROR = "noticeRefusal";

  private PeerMessageProperties() {}
}
