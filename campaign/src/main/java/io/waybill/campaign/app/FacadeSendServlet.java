package io.waybill.campaign.app;

import io.waybill.Job;
import io.waybill.Waybill;
import io.waybill.WaybillException;
import io.waybill.campaign.check.SendResult;
import jakarta.annotation.Resource;
import jakarta.inject.Inject;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.transaction.HeuristicMixedException;
import jakarta.transaction.HeuristicRollbackException;
import jakarta.transaction.NotSupportedException;
import jakarta.transaction.RollbackException;
import jakarta.transaction.SystemException;
import jakarta.transaction.UserTransaction;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;

/** Sends numbered jobs through the facade, and returns the {@link SendResult}. */
@WebServlet("/send")
public class FacadeSendServlet extends HttpServlet {
  private static final long serialVersionUID = 1L;

  @Inject private transient Waybill waybill;
  @Inject private transient EffectTable effectTable;
  @Resource private transient UserTransaction transaction;

  @Override
  protected void doPost(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    int first = Integer.parseInt(request.getParameter("first"));
    int count = Integer.parseInt(request.getParameter("count"));
    String queue = request.getParameter("queue");
    String completion = request.getParameter("transaction");
    List<Job> jobs =
        IntStream.range(first, first + count)
            .mapToObj(n -> NumberedJobs.createJob(queue, n))
            .toList();
    try {
      SendResult result;
      if (queue.equals(NumberedJobs.MEMBER_QUEUE)) {
        result = runInTransaction(() -> sendGroupAndJoin(jobs, first), true);
      } else if (completion == null) {
        result = send(jobs);
      } else {
        result = runInTransaction(() -> sendWithRow(jobs, first), completion.equals("commit"));
      }
      response.getWriter().print(result);
    } catch (NotSupportedException | SystemException e) {
      throw new ServletException(e);
    }
  }

  private SendResult send(List<Job> jobs) {
    try {
      waybill.sendAll(jobs);
      return SendResult.ACCEPTED;
    } catch (WaybillException e) {
      return e.reason() == WaybillException.Reason.UNAVAILABLE
          ? SendResult.UNKNOWN
          : SendResult.REFUSED;
    }
  }

  private void sendWithRow(List<Job> jobs, int first) throws SQLException {
    jobs.forEach(waybill::send);
    effectTable.insertEffect("sender", first);
  }

  private void sendGroupAndJoin(List<Job> members, int first) {
    var group = waybill.sendGroup(members);
    waybill.send(NumberedJobs.createJob(NumberedJobs.JOIN_QUEUE, first).after(group));
  }

  private interface TransactionBody {
    void run() throws SQLException;
  }

  private SendResult runInTransaction(TransactionBody body, boolean commit)
      throws NotSupportedException, SystemException {
    transaction.begin();
    try {
      body.run();
    } catch (SQLException | RuntimeException e) {
      transaction.rollback();
      return SendResult.REFUSED;
    }
    if (!commit) {
      transaction.rollback();
      return SendResult.ROLLED_BACK;
    }
    try {
      transaction.commit();
      return SendResult.ACCEPTED;
    } catch (RollbackException e) {
      return SendResult.ROLLED_BACK;
    } catch (HeuristicMixedException | HeuristicRollbackException e) {
      return SendResult.UNKNOWN;
    }
  }
}
