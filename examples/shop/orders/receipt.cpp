#include "orders/order.h"

namespace shop {

constexpr unsigned k_paper_width = 32;

class Receipt {
 public:
  void add_amount(const std::string& label, Cents amount) {
    const std::string figure = format_money(amount);
    m_text += label;
    add_dots(k_paper_width - label.size() - figure.size());
    m_text += figure + '\n';
  }

  void add_voucher() { m_text += "Voucher: 5.00 off\n"; }

  const std::string& text() const { return m_text; }

 private:
  void add_dots(unsigned long count) {
    for (unsigned long i = 0; i < count; ++i) {
      m_text += i % 2 == 0 ? ' ' : '.';
    }
  }

  std::string m_text;
};

std::string print_receipt(const Order& order) {
  Receipt receipt;
  receipt.add_amount("Goods", order.subtotal);
  if (order.discount > 0) {
    receipt.add_amount("Discount", -order.discount);
  }
  receipt.add_amount("Tax", order.tax);
  if (order.shipping > 0) {
    receipt.add_amount("Shipping", order.shipping);
  }
  receipt.add_amount("Total", order.total());
  for (int i = 0; i < order.vouchers; ++i) {
    receipt.add_voucher();
  }
  return order.reference + '\n' + receipt.text();
}

}  // namespace shop
