package example.claims;

/** An accounting entry: a claim was {@code paid}, or its payment was {@code reversed}. */
public record Entry(String claim, String kind, int cents) {}
