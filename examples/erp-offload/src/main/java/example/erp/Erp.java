package example.erp;

import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;

/** Serves what the forms of index.html post. */
@ApplicationPath("forms")
public class Erp extends Application {}
