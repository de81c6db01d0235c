#include "matcher/clones/learning/protocol/channel.h"

#include <cerrno>
#include <cstring>
#include <sstream>

#include <cereal/archives/binary.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>
#include <poll.h>
#include <sys/socket.h>

#include "core/interrupt.h"

namespace impex::clones {

void serialize(auto& archive, NetworkShape& shape) {
  archive(shape.architecture, shape.words, shape.embedding, shape.hidden, shape.layers);
}
void serialize(auto& archive, Features& features) { archive(features.words, features.parents); }
void serialize(auto& archive, LabelledPair& pair) {
  archive(pair.first, pair.second, pair.is_clone);
}
void serialize(auto& archive, Decision& decision) {
  archive(decision.state, decision.allowed, decision.action, decision.probability,
          decision.advantage, decision.value_target);
}

namespace request {

void serialize(auto& archive, TrainingState& state) { archive(state.weights, state.optimizer); }
void serialize(auto& archive, OpenNetwork& open) {
  archive(open.shape, open.seed, open.learning_rate, open.state);
}
void serialize(auto& /*archive*/, SaveNetwork& /*save*/) {}
void serialize(auto& archive, Learn& learn) { archive(learn.programs, learn.pairs); }
void serialize(auto& archive, Embed& embed) { archive(embed.programs); }
void serialize(auto& archive, Compare& compare) { archive(compare.first, compare.second); }
void serialize(auto& archive, OpenPolicy& open) {
  archive(open.state_size, open.actions, open.seed);
}
void serialize(auto& archive, Advice& advice) { archive(advice.logits, advice.values); }
void serialize(auto& archive, Advise& advise) { archive(advise.states); }
void serialize(auto& archive, ImprovePolicy& improve) { archive(improve.decisions); }
void serialize(auto& archive, Refusal& refusal) { archive(refusal.cause); }

}  // namespace request

void Channel::send_bytes(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::send(m_socket.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno != EINTR) {
      return;
    }
  }
}

std::optional<std::string> Channel::receive_bytes(std::size_t count) {
  constexpr int k_milliseconds_between_checks = 100;
  std::string bytes(count, '\0');
  for (std::size_t filled = 0; filled < count;) {
    check_interrupt();
    pollfd readable{m_socket.get(), POLLIN, 0};
    if (::poll(&readable, 1, k_milliseconds_between_checks) > 0) {
      const ssize_t more = ::recv(m_socket.get(), &bytes[filled], count - filled, 0);
      if (more <= 0) {
        return std::nullopt;
      }
      filled += static_cast<std::size_t>(more);
    }
  }
  return bytes;
}

template <typename Message>
void Channel::send(const Message& message) {
  std::ostringstream stream;
  cereal::BinaryOutputArchive archive(stream);
  archive(message);
  const std::uint64_t size = stream.view().size();
  send_bytes({reinterpret_cast<const char*>(&size), sizeof size});
  send_bytes(stream.view());
}

template <typename Message>
std::optional<Message> Channel::receive() {
  std::uint64_t size = 0;
  std::optional<std::string> bytes = receive_bytes(sizeof size);
  if (bytes) {
    std::memcpy(&size, bytes->data(), sizeof size);
    bytes = receive_bytes(size);
  }
  if (!bytes) {
    return std::nullopt;
  }
  std::istringstream stream(std::move(*bytes));
  cereal::BinaryInputArchive archive(stream);
  Message message;
  archive(message);
  return message;
}

void Channel::send_request(const request::Any& request) { send(request); }
void Channel::send_reply(const request::AnyReply& reply) { send(reply); }
std::optional<request::Any> Channel::receive_request() { return receive<request::Any>(); }
std::optional<request::AnyReply> Channel::receive_reply() { return receive<request::AnyReply>(); }

}  // namespace impex::clones
