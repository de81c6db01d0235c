#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/files.h"
#include "matcher/clones/learning/protocol/requests.h"

namespace impex::clones {

/// One end of the socket between impex and impex-learn. Once the other end is closed, sending does
/// nothing and receiving gives nothing. Waiting ends with Interrupted after Ctrl-C.
class Channel {
 public:
  explicit Channel(Descriptor socket) : m_socket(std::move(socket)) {}

  void send_request(const request::Any& request);
  void send_reply(const request::AnyReply& reply);
  std::optional<request::Any> receive_request();
  std::optional<request::AnyReply> receive_reply();

 private:
  template <typename Message>
  void send(const Message& message);
  template <typename Message>
  std::optional<Message> receive();

  void send_bytes(std::string_view bytes);
  std::optional<std::string> receive_bytes(std::size_t count);

  Descriptor m_socket;
};

}  // namespace impex::clones
