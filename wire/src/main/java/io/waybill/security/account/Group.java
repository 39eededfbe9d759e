package io.waybill.security.account;

import java.util.List;

/** Grants that several users share. */
public record Group(String name, List<Grant> grants) {}
