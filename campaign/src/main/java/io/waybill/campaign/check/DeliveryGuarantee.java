package io.waybill.campaign.check;

/** A queue's delivery guarantee. */
public enum DeliveryGuarantee {
  AT_LEAST_ONCE,
  EXACTLY_ONCE,
  AT_MOST_ONCE
}
