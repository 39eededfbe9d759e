package io.waybill.harness;

import io.waybill.testbed.Server;
import org.jboss.arquillian.container.spi.client.container.ContainerConfiguration;
import org.jboss.arquillian.container.spi.client.container.DeployableContainer;
import org.jboss.arquillian.container.spi.client.protocol.ProtocolDescription;
import org.jboss.arquillian.container.spi.client.protocol.metadata.HTTPContext;
import org.jboss.arquillian.container.spi.client.protocol.metadata.ProtocolMetaData;
import org.jboss.arquillian.container.spi.client.protocol.metadata.Servlet;
import org.jboss.shrinkwrap.api.Archive;

/**
 * Deploys a test's WAR as a user does, through the deployments directory. WildFly's own Arquillian
 * containers need the management port, which Waybill closes.
 */
public class SharedServerContainer
    implements DeployableContainer<SharedServerContainer.EmptyConfiguration> {
  /** Arquillian requires a configuration class. */
  public static class EmptyConfiguration implements ContainerConfiguration {
    @Override
    public void validate() {}
  }

  @Override
  public Class<EmptyConfiguration> getConfigurationClass() {
    return EmptyConfiguration.class;
  }

  @Override
  public ProtocolDescription getDefaultProtocol() {
    return new ProtocolDescription("Servlet 5.0");
  }

  @Override
  public ProtocolMetaData deploy(Archive<?> archive) {
    Server server = TestServers.getShared();
    TestArchives.deploy(server, archive);
    String contextRoot = archive.getName().replaceFirst("\\.war$", "");
    var http = new HTTPContext(server.resolveUri("/").getHost(), server.getHttpPort());
    return new ProtocolMetaData()
        .addContext(http.add(new Servlet("ArquillianServletRunnerEE9", contextRoot)));
  }

  @Override
  public void undeploy(Archive<?> archive) {
    TestServers.getShared().undeploy(archive.getName());
  }
}
