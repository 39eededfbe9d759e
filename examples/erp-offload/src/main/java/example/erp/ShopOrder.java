package example.erp;

/** An order to the shop floor, which gets one tag for each piece. */
public record ShopOrder(int number, int pieces) {}
