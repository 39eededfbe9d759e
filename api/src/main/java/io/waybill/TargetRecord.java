package io.waybill;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * A server that a built-in action may connect to.
 *
 * @param secrets the names of the settings that are set but never returned
 */
public record TargetRecord(
    String name, String type, Map<String, String> settings, List<String> secrets)
    implements Serializable {}
