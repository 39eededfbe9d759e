package io.waybill.admin;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.waybill.http.RestFixture.createFailedJob;
import static io.waybill.http.RestFixture.createPullQueue;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import io.waybill.testbed.Server;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Behaviour that all the pages share. */
class PageLayoutIT extends AbstractBrowserTest {
  @Test
  void loginRedirectsToTheRequestedPage() {
    clickButton("Log out admin");
    page.navigate("jobs?state=failed");

    logIn("wrong");
    assertThat(findMain()).containsText("password is wrong");
    assertAccessible();
    logIn(Server.PASSWORD);

    assertThat(page).hasURL("jobs?state=failed");
  }

  @Test
  void keyboardShortcutsOpenTheSearchAndTheHelp() {
    page.keyboard().press("?");
    assertThat(page.locator("dialog")).isVisible();
    page.keyboard().press("Escape");

    page.keyboard().press("/");

    assertThat(findField("Search the jobs")).isFocused();
  }

  @Test
  void pagesFitAPhoneViewportInDarkMode() {
    String queue = createPullQueue();
    String id = createFailedJob(queue, "label=" + "long".repeat(40), "wide".repeat(100));
    page.setViewportSize(360, 740);
    page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));

    for (String address :
        List.of(
            "", "queues/" + queue, "connect", "failures", "jobs/" + id, "jobs?q=queue:" + queue)) {
      page.navigate("./" + address);
      assertEquals(360, page.evaluate("document.documentElement.scrollWidth"), address);
    }
    assertAccessible();
  }

  @Test
  void livePageShowsWhenItCannotRefresh() {
    page.context().setOffline(true);
    assertThat(page.locator("#offline")).isVisible();

    page.context().setOffline(false);

    assertThat(page.locator("#offline")).isHidden();
    consoleErrors.removeIf(
        error -> error.contains("ERR_INTERNET_DISCONNECTED") || error.startsWith("htmx:"));
  }
}
