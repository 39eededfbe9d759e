package io.waybill.testbed;

import java.net.URI;
import java.util.Properties;
import javax.naming.Context;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import org.jspecify.annotations.Nullable;

/**
 * WildFly's remote EJB client. It authenticates as {@code user}, or is anonymous if that is null.
 */
public record RemoteBeans(URI serverUri, @Nullable String user, @Nullable String password) {
  /**
   * Looks up a remote bean named APPLICATION/MODULE/BEAN; a standalone WAR has an empty application
   * name.
   */
  @SuppressWarnings("BanJNDI") // A remote bean can only be looked up, and the caller names it.
  public <T> T lookUp(String bean, Class<T> view) {
    var environment = new Properties();
    environment.put(
        Context.INITIAL_CONTEXT_FACTORY, "org.wildfly.naming.client.WildFlyInitialContextFactory");
    environment.put(
        Context.PROVIDER_URL,
        (serverUri.getScheme().equals("remote") ? "" : "remote+")
            + serverUri.getScheme()
            + "://"
            + serverUri.getAuthority());
    if (user != null) {
      environment.put(Context.SECURITY_PRINCIPAL, user);
      environment.put(Context.SECURITY_CREDENTIALS, password);
    }
    try {
      return view.cast(
          new InitialContext(environment).lookup("ejb:" + bean + "!" + view.getName()));
    } catch (NamingException e) {
      throw new IllegalStateException(e);
    }
  }
}
