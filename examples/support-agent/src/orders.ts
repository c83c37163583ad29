const ORDERS: Record<string, { item: string; paid: number }> = { '1042': { item: 'kettle', paid: 40 } }

/** The agent's one tool. */
export function refundOrder({ id }: { id: string }) {
  const order = ORDERS[id]
  if (!order) return { refunded: false, message: `There is no order ${id}.` }
  return {
    refunded: true,
    refundId: crypto.randomUUID(),
    message: `We refunded ${order.paid} EUR for your ${order.item}.`,
  }
}
