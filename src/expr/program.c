/* Compiles terms to a program. One walk counts the uses of each term; a second emits the code, and
 * frees a register after its last use. */
#include "expr/program.h"

/* The graph keeps these from one program to the next, so that a small one costs little. */
typedef struct eco_term_notes {
  int program;     /* the number of the one that they are about */
  int uses, tests; /* the latter are those that ask only whether it is 0, or above */

  bool placed;
  eco_operand place;
} term_state;

typedef struct {
  eco_graph *graph;
  eco_program *program;
  eco_level level;
  eco_region scratch;

  eco_probe_call **calls; /* by probe */
  ECO_LIST(int) free_registers;
  int probe_registers;
} compiler;

static eco_operand emit(compiler *c, eco_expr expr);

static term_state *notes_on(const compiler *c, eco_expr expr) {
  term_state *notes = &c->graph->notes[expr];
  if (notes->program != c->graph->programs) *notes = (term_state){.program = c->graph->programs};
  return notes;
}

static bool computed_here(const compiler *c, eco_expr expr) {
  const eco_term *term = eco_term_of(c->graph, expr);
  return term->level == c->level && term->op != ECO_OP_COLUMN && term->op != ECO_OP_PAIR_COLUMN;
}

static bool only_tests(const eco_term *term, int argument) {
  eco_op op = (eco_op)term->op;
  return op == ECO_OP_AND || op == ECO_OP_OR || (op == ECO_OP_IF && argument == 0) ||
         (op >= ECO_OP_LESS && op <= ECO_OP_EQUAL && term->args[1 - argument] == ECO_ZERO);
}

static void count_uses(compiler *c, eco_expr expr) {
  if (notes_on(c, expr)->uses++ || !computed_here(c, expr)) return;
  const eco_term *term = eco_term_of(c->graph, expr);
  for (int i = 0; i < eco_op_arity((eco_op)term->op); i++) {
    notes_on(c, term->args[i])->tests += only_tests(term, i);
    count_uses(c, term->args[i]);
  }
  if (term->op != ECO_OP_READING) return;

  const eco_probe *probe = c->graph->probes.items[term->payload / ECO_MAX_PROBE_OUTPUTS];
  eco_probe_call **call = &c->calls[probe->index];
  if (!*call) {
    *call = ECO_NEW(c->graph->region, eco_probe_call, 1, c->graph->error);
    if (!*call) return;
    for (int i = 0; i < ECO_MAX_PROBE_OUTPUTS; i++) (*call)->outputs[i] = -1;
    for (int i = 0; i < probe->arg_count; i++) count_uses(c, probe->args[i]);
  }
  (*call)->outputs[term->payload % ECO_MAX_PROBE_OUTPUTS] = expr; /* until it has a register */
}

static int take_register(compiler *c) {
  if (c->free_registers.count) return c->free_registers.items[--c->free_registers.count];
  return c->program->registers++ * ECO_REGISTER_SIZE;
}

static void done_with(compiler *c, eco_expr expr) {
  term_state *state = notes_on(c, expr);
  if (!--state->uses && state->place.bank == ECO_IN_REGISTER)
    (void)ECO_APPEND(&c->scratch, c->free_registers, c->graph->error, state->place.at);
}

static void append(compiler *c, eco_instruction instruction) {
  (void)ECO_APPEND(c->graph->region, c->program->code, c->graph->error, instruction);
}

static eco_operand settle(compiler *c, eco_expr expr, eco_bank bank, int at) {
  notes_on(c, expr)->placed = true;
  return notes_on(c, expr)->place = (eco_operand){bank, at};
}

/* A probe's outputs never share a register with its arguments. */
static void emit_probe(compiler *c, const eco_probe *probe) {
  eco_probe_call *call = c->calls[probe->index];
  call->probe = probe;
  for (int i = 0; i < probe->arg_count; i++) call->args[i] = emit(c, probe->args[i]);
  for (int i = 0; i < ECO_MAX_PROBE_OUTPUTS; i++) {
    eco_expr reading = call->outputs[i];
    if (reading < 0) continue;
    if (notes_on(c, reading)->uses > notes_on(c, reading)->tests) call->measured |= 1U << i;
    call->outputs[i] = settle(c, reading, ECO_IN_REGISTER, take_register(c)).at;
    call->output_count = i + 1;
  }
  for (int i = 0; i < probe->arg_count; i++) done_with(c, probe->args[i]);
  if (c->probe_registers < probe->registers) c->probe_registers = probe->registers;
  append(c, (eco_instruction){.op = ECO_OP_PROBE, .call = call});
}

static eco_operand place_input(compiler *c, eco_expr expr) {
  eco_graph *graph = c->graph;
  eco_term *term = &graph->terms.items[expr];
  if (term->level < ECO_INDIVIDUAL) {
    if (!term->splat && ECO_APPEND(graph->region, graph->splats[term->level], graph->error, expr))
      term->splat = ++graph->splat_count;
    return settle(c, expr, ECO_IN_SPLAT, (term->splat - 1) * ECO_MAX_LANES);
  }
  if (c->level == ECO_INDIVIDUAL) {
    (void)ECO_APPEND(graph->region, c->program->columns, graph->error, (int)term->payload);
    return settle(c, expr, ECO_IN_COLUMN, (int)term->payload);
  }
  (void)ECO_APPEND(graph->region, c->program->inputs, graph->error, expr);
  return settle(c, expr, ECO_IN_COLUMN, c->program->inputs.count - 1);
}

static eco_operand emit(compiler *c, eco_expr expr) {
  if (notes_on(c, expr)->placed) return notes_on(c, expr)->place;
  if (!computed_here(c, expr)) return place_input(c, expr);
  const eco_term *term = eco_term_of(c->graph, expr);
  if (term->op == ECO_OP_READING) {
    emit_probe(c, c->graph->probes.items[term->payload / ECO_MAX_PROBE_OUTPUTS]);
    return notes_on(c, expr)->place;
  }
  eco_instruction instruction = {.op = (eco_op)term->op, .payload = term->payload};
  int arity = eco_op_arity(instruction.op);
  for (int i = 0; i < arity; i++) instruction.args[i] = emit(c, term->args[i]);
  for (int i = 0; i < arity; i++) done_with(c, term->args[i]);
  instruction.out = take_register(c);
  append(c, instruction);
  return settle(c, expr, ECO_IN_REGISTER, instruction.out);
}

/* A value that has just been computed, and has no other use, goes straight to its place. */
static void emit_result(compiler *c, eco_expr expr, int number) {
  bool is_fresh = !notes_on(c, expr)->placed && notes_on(c, expr)->uses == 1 &&
                  computed_here(c, expr) && eco_term_of(c->graph, expr)->op != ECO_OP_READING;
  eco_operand value = emit(c, expr);
  if (!is_fresh) append(c, (eco_instruction){.op = ECO_OP_STORE, .args = {value}});
  if (eco_failed(c->graph->error)) return;
  eco_instruction *last = &c->program->code.items[c->program->code.count - 1];
  last->is_result = true, last->out = number;
  done_with(c, expr);
}

bool eco_program_compile(eco_program *program, eco_graph *graph, const eco_expr *results, int count,
                         eco_level level) {
  *program = (eco_program){0};
  eco_error *error = graph->error;
  compiler c = {graph, program, level, .scratch = eco_region_make(&graph->region->allocator)};
  graph->programs++;
  if (graph->note_count < graph->terms.count &&
      (graph->notes = ECO_NEW(graph->region, term_state, graph->terms.capacity, error)))
    graph->note_count = graph->terms.capacity;
  c.calls = ECO_NEW(&c.scratch, eco_probe_call *, graph->probes.count, error);
  for (int i = 0; i < count && !eco_failed(error); i++) count_uses(&c, results[i]);
  for (int i = 0; i < count && !eco_failed(error); i++) emit_result(&c, results[i], i);
  int registers = program->registers + c.probe_registers;
  if (graph->registers < registers) graph->registers = registers;
  eco_region_free(&c.scratch);
  return !eco_failed(error);
}

static bool read_subject(const void *data, eco_frame *frame, const eco_span *args,
                         float *const *outputs) {
  (void)data, (void)args;
  for (int axis = 0; axis < 2; axis++)
    for (int i = 0; outputs[axis] && i < frame->count; i++)
      outputs[axis][i] = ((const float *)frame->subject)[axis];
  return true;
}

eco_vector eco_supplied_vector(eco_graph *graph) {
  const eco_probe *probe = eco_add_probe(graph, &(eco_probe){.run = read_subject});
  return (eco_vector){eco_reading(graph, probe, 0), eco_reading(graph, probe, 1)};
}
