package io.waybill.harness;

import io.waybill.testbed.Server;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.net.URI;
import org.assertj.core.api.Assertions;
import org.awaitility.Awaitility;
import org.hamcrest.Matcher;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.asset.EmptyAsset;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** Builds user applications, to deploy beside the EAR. */
public final class TestArchives {
  private TestArchives() {}

  /** Creates NAME.war with these classes and their nested classes, and none of Waybill's. */
  public static WebArchive createWar(String name, Class<?>... classes) {
    return ShrinkWrap.create(WebArchive.class, name + ".war")
        .addClasses(classes)
        .addAsWebInfResource(EmptyAsset.INSTANCE, "beans.xml");
  }

  /**
   * Like {@link #createWar}, with AssertJ and Awaitility, for a test that runs inside the server.
   */
  public static WebArchive createWarWithAssertions(String name, Class<?>... classes) {
    return createWar(name, classes)
        .addAsLibraries(
            findJar(Assertions.class), findJar(Awaitility.class), findJar(Matcher.class));
  }

  /** Deploys now, or at the start if the server is not running. */
  public static void deploy(Server server, Archive<?> archive) {
    var bytes = new ByteArrayOutputStream();
    archive.as(ZipExporter.class).exportTo(bytes);
    server.deploy(archive.getName(), bytes.toByteArray());
  }

  private static File findJar(Class<?> type) {
    return new File(
        URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }
}
