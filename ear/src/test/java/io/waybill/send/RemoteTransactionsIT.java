package io.waybill.send;

import io.waybill.Waybill;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Server;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.wildfly.security.auth.client.AuthenticationConfiguration;
import org.wildfly.security.auth.client.AuthenticationContext;
import org.wildfly.security.auth.client.MatchRule;
import org.wildfly.transaction.client.RemoteTransactionContext;

/** Calls the remote facade inside a transaction that the client has begun. */
class RemoteTransactionsIT {
  @Test
  void everyMethodBehavesAsTheManualStates() throws Exception {
    // The transaction opens its own connection, and does not use the naming context's login.
    var login =
        AuthenticationConfiguration.empty().useName(Server.USER).usePassword(Server.PASSWORD);
    AuthenticationContext.empty()
        .with(MatchRule.ALL, login)
        .runCallable(() -> {
          verifyRemoteMethods();
          return null;
        });
  }

  private static void verifyRemoteMethods() throws Exception {
    var remote = new RemoteEjbClient(TestServers.getShared());
    new TransactionTable(Files.readAllBytes(TransactionTable.MANUAL_PAGE))
        .expectNoRefusal("Waybill.requestAsync")
        .verifyMethods(
            view ->
                view == Waybill.class
                    ? remote.getWaybill()
                    : remote.lookUp("waybill/waybill-ejb/" + view.getSimpleName() + "Bean", view),
            RemoteTransactionContext.getInstance().getUserTransaction());
  }
}
