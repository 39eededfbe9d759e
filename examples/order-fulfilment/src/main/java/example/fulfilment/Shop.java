package example.fulfilment;

import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;

/** The shop's REST application. */
@ApplicationPath("/")
public class Shop extends Application {}
