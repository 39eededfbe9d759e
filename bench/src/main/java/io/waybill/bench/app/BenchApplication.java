package io.waybill.bench.app;

import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;

/** The REST application through which the benchmark process controls this deployment. */
@ApplicationPath("/")
public class BenchApplication extends Application {}
