package io.waybill.security.authentication;

/** A password was not checked, because too many failed attempts came from the same address. */
public final class LoginThrottledException extends Exception {
  private static final long serialVersionUID = 1L;

  LoginThrottledException() {
    super("Too many failed login attempts from this address; retry in 1 s", null, false, false);
  }
}
