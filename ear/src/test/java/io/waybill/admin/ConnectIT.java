package io.waybill.admin;

import static io.waybill.http.RestFixture.REST;
import static io.waybill.http.RestFixture.createPullQueue;
import static io.waybill.http.RestFixture.createQueue;
import static io.waybill.http.RestFixture.takeJob;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waybill.harness.TestArchives;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Server;
import jakarta.json.JsonObject;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the Connect page's samples exactly as the page shows them. */
class ConnectIT extends AbstractBrowserTest {
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  @TempDir Path directory;

  @Test
  void eachSenderSendsAJobThatCanBeTaken() throws Exception {
    String queue = createPullQueue();
    page.navigate("connect?queue=" + queue);
    assertAccessible();

    runCommand("sh", saveSample("curl", "send.sh"));
    runCommand("python3", saveSample("Python", "send.py"));
    runCommand("php", saveSample("PHP", "send.php"));
    runCommand(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-XX:TieredStopAtLevel=1",
        "-cp",
        CLASS_PATH,
        saveSample("JMS", "Send.java"));

    assertThat(runCommand("python3", saveSample("Take a job", "take.py")))
        .contains("{\"hello\": \"curl\"}");
    for (String sender : new String[] {"Python", "PHP", "JMS"}) {
      assertThat(takeJob(queue).getJsonObject("body").getString("text")).contains(sender);
    }
  }

  @Test
  void workerSampleRepliesToTheFacadeSample() throws Exception {
    String queue = createQueue("{}");
    page.navigate("connect?queue=" + queue);
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                null,
                null,
                "-proc:none",
                "-cp",
                CLASS_PATH,
                saveSample("Worker", "Greeter.java"),
                saveSample("Facade", "Greetings.java"));
    assertThat(status).isZero();
    var war = TestArchives.createWar("samples");
    Stream.of("Greeter.class", "Greetings.class")
        .forEach(name -> war.addAsResource(directory.resolve(name).toFile(), name));

    TestArchives.deploy(TestServers.getShared(), war);

    JsonObject job =
        await()
            .until(
                () ->
                    REST.get("/jobs?state=succeeded&queue=" + queue).getJson().getJsonArray("jobs"),
                jobs -> !jobs.isEmpty())
            .getJsonObject(0);
    assertThat(REST.get("/jobs/" + job.getString("id") + "/result").getText())
        .isEqualTo("Hello, facade");
    TestServers.getShared().undeploy(war.getName());
  }

  private String saveSample(String title, String file) throws Exception {
    return Files.writeString(directory.resolve(file), findField(title).locator("pre").textContent())
        .toString();
  }

  private static String runCommand(String... command) throws Exception {
    var builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().put("WAYBILL_PASSWORD", Server.PASSWORD);
    Process process = builder.start();
    var output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
