@import io.waybill.web.page.Form
@param Form form
<!doctype html>
<html lang="en">
<head>
  @template.page.head(title = "Log in")
</head>
<body>
<main class="login">
  <form class="card padded" method="post" action="/waybill/login">
    <h1 class="brand"><img src="/waybill/assets/icon.svg" alt="" width="30" height="30">Waybill</h1>
    @template.page.error(form = form)
    <input type="hidden" name="next" value="${form.getValue("next")}">
    <div class="field">
      <label for="user">User name</label>
      <input id="user" name="user" value="${form.getValue("user")}" autocomplete="username" autocapitalize="off" required autofocus>
    </div>
    <div class="field">
      <label for="password">Password</label>
      <input id="password" name="password" type="password" autocomplete="current-password" required>
    </div>
    <button class="primary">Log in</button>
  </form>
</main>
</body>
</html>
