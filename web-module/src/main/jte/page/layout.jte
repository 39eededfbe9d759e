@import gg.jte.Content
@import io.waybill.web.page.*
@param PageContext pageContext
@param String title
@param String section = ""
@param Content content
<!doctype html>
<html lang="en">
<head>
  @template.page.head(title = title)
  <script src="/waybill/webjars/htmx.org/2.0.11/dist/htmx.min.js" defer></script>
  <script src="/waybill/assets/admin.js" type="module"></script>
</head>
<body class="shell">
<a class="skip" href="#main">Skip to the content</a>
<header class="side">
  <a class="brand" href="/waybill/"><img src="/waybill/assets/icon.svg" alt="" width="26" height="26">Waybill</a>
  <nav aria-label="Pages">
    @for(NavigationItem.Group group : NavigationItem.GROUPS)
      !{var visibleItems = group.getVisibleItems(pageContext.getCaller());}
        @if(!visibleItems.isEmpty())<small>${group.heading()}</small>@endif
      @for(NavigationItem item : visibleItems)
        <a href="${item.getUrl()}" aria-current="${item.key().equals(section) ? "page" : null}">${item.label()}</a>
      @endfor
    @endfor
  </nav>
  <form class="account" method="post" action="/waybill/logout">
    <button type="button" class="plain" id="theme">Light / dark</button>
    <button type="button" class="plain" id="show-keys">Keys</button>
    <button class="plain">Log out ${pageContext.getUserName()}</button>
  </form>
</header>
<main id="main">
  <p class="banner bad" id="offline" role="alert" hidden>This page cannot be refreshed, so it may be out of date. Still trying.</p>
  !{var flashMessage = pageContext.takeFlashMessage();}
  @if(flashMessage != null)
    <p class="banner ${flashMessage.isError() ? "bad" : "good"}" role="status">${flashMessage.text()}</p>
  @endif
  ${content}
</main>
<dialog id="keys" aria-labelledby="keys-title">
  <h2 id="keys-title">Keys</h2>
  <dl class="facts">
    <dt><kbd>/</kbd></dt><dd>Search the jobs</dd>
    <dt><kbd>j</kbd> <kbd>k</kbd></dt><dd>Next and previous row</dd>
    <dt><kbd>x</kbd></dt><dd>Tick the row; shift-click ticks a range</dd>
    <dt><kbd>?</kbd></dt><dd>This list</dd>
  </dl>
  <form method="dialog"><button>Close</button></form>
</dialog>
</body>
</html>
