/* The sum of a linked list. Some solutions have a node type of their own. */
#include <stddef.h>

struct node {
  int value;
  struct node* next;
};

typedef struct cell {
  int head;
  struct cell* tail;
} cell;

long solve_by_walking(const struct node* list) {
  long sum = 0;
  while (list != NULL) {
    sum += list->value;
    list = list->next;
  }
  return sum;
}

long solve_by_recursion(const cell* c) { return c ? c->head + solve_by_recursion(c->tail) : 0; }

static long add_up(const cell* rest, long so_far) {
  return rest == NULL ? so_far : add_up(rest->tail, so_far + rest->head);
}

long solve_by_accumulator(const cell* cells) { return add_up(cells, 0); }

void solve_into_pointer(struct node* first, long long* total) {
  long long gains = 0;
  long long losses = 0;
  for (struct node** link = &first; *link; link = &(*link)->next) {
    if ((*link)->value < 0) {
      losses -= (*link)->value;
    } else {
      gains += (*link)->value;
    }
  }
  *total = gains - losses;
}

long solve_by_pairs(const struct node* at) {
  long result = 0;
  for (; at && at->next; at = at->next->next) {
    result += (long)at->value + at->next->value;
  }
  return at ? result + at->value : result;
}

long miss_narrow_sum(const struct node* list) {
  unsigned sum = 0;
  for (; list; list = list->next) {
    sum += list->value;
  }
  return (int)sum;
}

long miss_empty_list(const struct node* list) { return list ? solve_by_walking(list) : -1; }
