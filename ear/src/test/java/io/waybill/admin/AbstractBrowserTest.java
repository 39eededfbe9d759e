package io.waybill.admin;

import static org.assertj.core.api.Assertions.assertThat;

import com.deque.html.axecore.playwright.AxeBuilder;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Server;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a logged-in tab of the installed Chromium, and fails it on a console error. */
abstract class AbstractBrowserTest {
  private static final int TIMEOUT_MILLIS = 15_000;

  // The driver and the browser end with this JVM, when their pipes close.
  private static final Browser BROWSER =
      Playwright.create(
              new Playwright.CreateOptions()
                  .setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")))
          .chromium()
          .launch(
              new BrowserType.LaunchOptions()
                  .setExecutablePath(findChromium())
                  .setArgs(List.of("--disable-gpu", "--disable-quic")));

  final List<String> consoleErrors = new ArrayList<>();
  Page page;

  private static Path findChromium() {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .flatMap(directory ->
            Stream.of("chromium", "chromium-browser", "google-chrome")
                .map(name -> Path.of(directory, name)))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("The browser tests need chromium on PATH"));
  }

  @BeforeEach
  void openTab() {
    page =
        BROWSER.newPage(
            new Browser.NewPageOptions()
                .setBaseURL(TestServers.getShared().resolveUri("/waybill/").toString())
                .setTimezoneId("Asia/Tokyo")
                .setLocale("en-GB"));
    page.setDefaultTimeout(TIMEOUT_MILLIS);
    PlaywrightAssertions.setDefaultAssertionTimeout(TIMEOUT_MILLIS);
    page.onPageError(consoleErrors::add);
    page.onConsoleMessage(message -> {
      if (message.type().equals("error")) {
        consoleErrors.add(message.text());
      }
    });
    page.onDialog(Dialog::accept);
    page.navigate("login?next=/waybill/topics");
    logIn(Server.PASSWORD);
  }

  @AfterEach
  void closeTab() {
    page.close();
    assertThat(consoleErrors).isEmpty();
  }

  void logIn(String password) {
    findField("User name").fill(Server.USER);
    findField("Password").fill(password);
    clickButton("Log in");
  }

  Locator findField(String label) {
    return page.getByLabel(label, new Page.GetByLabelOptions().setExact(true));
  }

  Locator findButton(String name) {
    return page.getByRole(
        AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
  }

  void clickButton(String name) {
    findButton(name).click();
    page.waitForLoadState();
  }

  void clickLink(String name) {
    page.getByRole(AriaRole.LINK, new Page.GetByRoleOptions().setName(name)).first().click();
    page.waitForLoadState();
  }

  Locator findMain() {
    return page.locator("main");
  }

  void assertAccessible() {
    assertThat(new AxeBuilder(page).setLegacyMode(true).analyze().getViolations())
        .map(rule ->
            rule.getId()
                + ": "
                + rule.getNodes().get(0).getHtml()
                + " "
                + rule.getNodes().get(0).getFailureSummary())
        .isEmpty();
  }
}
