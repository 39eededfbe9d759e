<?xml version="1.0" encoding="UTF-8"?>
<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
  <request-character-encoding>UTF-8</request-character-encoding>

  <!-- A download keeps the media type that its sender gave, with no guess at its charset. -->
  <context-param>
    <param-name>resteasy.add.charset</param-name>
    <param-value>false</param-value>
  </context-param>

  <session-config>
    <session-timeout>480</session-timeout>
    <cookie-config>
      <http-only>true</http-only>
    </cookie-config>
    <tracking-mode>COOKIE</tracking-mode>
  </session-config>

  <error-page>
    <location>/refusal</location>
  </error-page>
</web-app>
