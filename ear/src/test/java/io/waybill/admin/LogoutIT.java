package io.waybill.admin;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.waybill.http.RestFixture;
import io.waybill.testbed.Server;
import org.junit.jupiter.api.Test;

class LogoutIT extends AbstractBrowserTest {
  @Test
  void backAfterLogoutShowsTheLoginPage() {
    String id = RestFixture.sendJob(RestFixture.createPullQueue(), "", "confidential");
    page.navigate("jobs/" + id);
    assertThat(findMain()).containsText("confidential");
    page.navigate("users");
    clickButton("Log out " + Server.USER);

    for (String previousPage : new String[] {"users", id}) {
      page.goBack();

      page.waitForURL(url -> url.contains("/login?next=") && url.endsWith(previousPage));
      assertThat(findButton("Log in")).isVisible();
    }
    assertEquals(
        "no-store", RestFixture.REST.get("/jobs/" + id + "/body").getHeader("Cache-Control"));
  }
}
