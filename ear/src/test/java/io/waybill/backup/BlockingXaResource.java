package io.waybill.backup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.jboss.tm.XAResourceWrapper;

/** An XA resource with no data, which never returns from {@code prepare} or {@code commit}. */
public final class BlockingXaResource implements XAResourceWrapper {
  private final String blockingMethod;

  public BlockingXaResource(String blockingMethod) {
    this.blockingMethod = blockingMethod;
  }

  /** The file that exists once a transaction is blocked in {@code methodName}. */
  public static Path resolveMarkerFile(Path dataDirectory, String methodName) {
    return dataDirectory.resolve("log/blocked-in-" + methodName);
  }

  @Override
  public int prepare(Xid xid) {
    blockIfSelected("prepare");
    return XA_OK;
  }

  @Override
  public void commit(Xid xid, boolean onePhase) {
    blockIfSelected("commit");
  }

  private void blockIfSelected(String methodName) {
    if (methodName.equals(blockingMethod)) {
      try {
        Path dataDirectory = Path.of(System.getProperty("jboss.server.base.dir"));
        Files.createFile(resolveMarkerFile(dataDirectory, methodName));
        new CountDownLatch(1).await();
      } catch (IOException | InterruptedException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  /** The broker's name: recovery treats a branch as committed if that scan does not list it. */
  @Override
  public String getJndiName() {
    return "waybill-broker";
  }

  @Override
  public XAResource getResource() {
    return this;
  }

  @Override
  public String getProductName() {
    return "Fixture";
  }

  @Override
  public String getProductVersion() {
    return "";
  }

  @Override
  public boolean isSameRM(XAResource other) {
    return false;
  }

  @Override
  public Xid[] recover(int flags) {
    return new Xid[0];
  }

  @Override
  public int getTransactionTimeout() {
    return 0;
  }

  @Override
  public boolean setTransactionTimeout(int seconds) {
    return false;
  }

  @Override
  public void start(Xid xid, int flags) {}

  @Override
  public void end(Xid xid, int flags) {}

  @Override
  public void rollback(Xid xid) {}

  @Override
  public void forget(Xid xid) {}
}
