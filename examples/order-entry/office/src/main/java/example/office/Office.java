package example.office;

import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;

/** The office's REST application. */
@ApplicationPath("/")
public class Office extends Application {}
