package io.waybill.campaign.app;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;

/** Returns the live heap and the non-heap memory in megabytes, and the thread count. */
@WebServlet("/resource-usage")
public class ResourceUsageServlet extends HttpServlet {
  private static final long serialVersionUID = 1L;

  @Override
  protected void doPost(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    ManagementFactory.getMemoryMXBean().gc();
    long heap = 0;
    for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
      heap += pool.getType() == MemoryType.HEAP ? pool.getCollectionUsage().getUsed() : 0;
    }
    long other = ManagementFactory.getMemoryMXBean().getNonHeapMemoryUsage().getUsed();
    for (BufferPoolMXBean pool : ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class)) {
      other += pool.getMemoryUsed();
    }
    int threads = ManagementFactory.getThreadMXBean().getThreadCount();
    response.getWriter().print((heap >> 20) + " " + (other >> 20) + " " + threads);
  }
}
