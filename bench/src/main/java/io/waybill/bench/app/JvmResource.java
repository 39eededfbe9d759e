package io.waybill.bench.app;

import jakarta.enterprise.context.RequestScoped;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.lang.management.ManagementFactory;

/** Reports the resource usage of the server's JVM. */
@Path("jvm")
@RequestScoped
public class JvmResource {
  /** Its live threads. */
  @POST
  @Path("threads")
  public String getThreadCount() {
    return Integer.toString(ManagementFactory.getThreadMXBean().getThreadCount());
  }

  /** Returns the heap bytes in use after a full collection. */
  @POST
  @Path("heap")
  public String getLiveHeapBytes() {
    ManagementFactory.getMemoryMXBean().gc();
    return Long.toString(ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
  }
}
