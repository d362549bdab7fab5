package payments;

/** An amount, in minor units, to take for an order. */
record Charge(String orderId, long amount) {}
