package io.waybill.admin;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.waybill.http.RestFixture.REST;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import io.waybill.harness.RestClient;
import io.waybill.harness.TestServers;
import io.waybill.harness.TestUsers;
import org.junit.jupiter.api.Test;

class AccountPagesIT extends AbstractBrowserTest {
  @Test
  void administratorSetsUpAUserWithAGroupAGrantAndAToken() {
    String group = "night shift " + TestUsers.generateName();
    String user = TestUsers.generateName();
    clickLink("Groups");
    assertAccessible();
    findField("Name").fill(group);
    clickButton("Create the group");
    findField("Queue or topic").fill("Claims.*");
    findField("view").check();
    findField("operate").check();
    clickButton("Grant");
    assertThat(findMain()).containsText("view, operate");
    assertAccessible();

    clickLink("Users");
    findField("Name").fill("admin");
    clickButton("Create the user");
    assertThat(findField("Name")).hasAttribute("aria-invalid", "true");
    assertAccessible();
    findField("Name").fill(user);
    clickButton("Create the user");
    findField(group).check();
    clickButton("Save the user");
    findField("Queue or topic").fill("orders");
    findField("send").check();
    clickButton("Grant");
    findField("Label").fill("till");
    clickButton("Make a token");
    var login = new TestUsers.Credentials(user, page.locator("#new-token").textContent());
    assertAccessible();
    var account =
        RestClient.send(login.createRequest(TestServers.getShared(), "/account"))
            .assertSuccess()
            .getJson();
    assertEquals("{\"orders\":[\"send\"]}", account.get("grants").toString());
    assertEquals(group, account.getJsonArray("groups").getString(0));

    clickButton("Remove orders");
    assertThat(findMain()).containsText("no grants of its own");
    assertFalse(page.content().contains(login.secret()));
    clickButton("Revoke till");
    assertEquals(
        401, RestClient.send(login.createRequest(TestServers.getShared(), "/account")).getStatus());
    clickLink("Delete " + user);
    clickButton("Delete " + user);
    assertEquals(404, REST.get("/users/" + user).getStatus());
  }

  @Test
  void userChangesItsPasswordAndStaysLoggedIn() {
    TestUsers.Credentials user = TestUsers.createWithPassword(TestServers.getShared(), "{}");
    page.navigate("login?next=/waybill/account");
    findField("User name").fill(user.name());
    findField("Password").fill(user.secret());
    clickButton("Log in");

    findField("Present password").fill("not this one");
    findField("New password").fill("another password");
    clickButton("Change the password");
    assertThat(findField("Present password")).hasAttribute("aria-invalid", "true");
    assertFalse(page.content().contains("another password"));
    assertAccessible();

    findField("Present password").fill(user.secret());
    findField("New password").fill("another password");
    clickButton("Change the password");
    assertThat(findMain()).containsText("Changed the password");
    assertEquals(
        401, RestClient.send(user.createRequest(TestServers.getShared(), "/account")).getStatus());
  }
}
