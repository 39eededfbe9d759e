package io.waybill.test;

import io.waybill.JobId;
import io.waybill.JobRecord;
import io.waybill.Lease;
import io.waybill.Page;
import io.waybill.Peeked;
import io.waybill.Received;
import io.waybill.Selector;
import io.waybill.Waybill;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Rejects the calls that require a server: records, pulling and peeking. */
abstract class AbstractTestWaybill implements Waybill {
  @Override
  public Optional<JobRecord> find(JobId id) {
    throw createUnsupportedException();
  }

  @Override
  public Optional<Received> receive(String queue, Duration timeout) {
    throw createUnsupportedException();
  }

  @Override
  public Optional<Received> receive(String queue, Selector selector, Duration timeout) {
    throw createUnsupportedException();
  }

  @Override
  public boolean heartbeat(Lease lease) {
    throw createUnsupportedException();
  }

  @Override
  public boolean progress(Lease lease, int percent, String status) {
    throw createUnsupportedException();
  }

  @Override
  public void complete(Lease lease, @Nullable Object result) {
    throw createUnsupportedException();
  }

  @Override
  public void fail(Lease lease, String error) {
    throw createUnsupportedException();
  }

  @Override
  public Optional<Peeked> peek(JobId id, boolean headersOnly) {
    throw createUnsupportedException();
  }

  @Override
  public Page<Peeked> peek(String queue, @Nullable String cursor, int limit, boolean headersOnly) {
    throw createUnsupportedException();
  }

  private static UnsupportedOperationException createUnsupportedException() {
    return new UnsupportedOperationException(
        "The test kit cannot find, pull or peek; use job(id) or sent(queue), or test on a server");
  }
}
