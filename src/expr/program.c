/* Compiles terms to a program. One walk counts the uses of each term; a second finds the gates that
 * all those uses lie behind; and a third emits the code, and frees a register after its last use.
 */
#include "expr/program.h"

#include <math.h>

#include "expr/skips.h"

/* The graph keeps these from one program to the next, so that a small one costs little. */
typedef struct eco_term_notes {
  int program; /* the number of the one that they are about */
  int uses;
  int gated; /* those of its uses that the second walk has met */
  eco_gate_set behind;
  float enough; /* were it a count, no use would tell this many from any more */

  bool placed;
  eco_operand place;
} term_state;

typedef struct {
  eco_graph *graph;
  eco_program *program;
  eco_level level;
  eco_region scratch;

  eco_probe_call **calls; /* by probe */
  term_state *probes;     /* likewise; each reading that is used is one use */
  eco_gate gates[ECO_MAX_GATES];
  int gate_count;
  ECO_LIST(eco_gate_set) behind; /* by instruction */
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

static float enough_for(const eco_graph *graph, const eco_term *term, int argument) {
  eco_op op = (eco_op)term->op;
  if (op == ECO_OP_AND || op == ECO_OP_OR || (op == ECO_OP_IF && argument == 0)) return 1;
  bool compares = op == ECO_OP_MIN || (op >= ECO_OP_LESS && op <= ECO_OP_EQUAL);
  if (!compares || eco_level_of(graph, term->args[1 - argument]) != ECO_CONSTANT) return INFINITY;
  return floorf((float)eco_constant_of(graph, term->args[1 - argument])) + 1;
}

static void count_uses(compiler *c, eco_expr expr);

static void use_whole(compiler *c, eco_expr expr) {
  notes_on(c, expr)->enough = INFINITY;
  count_uses(c, expr);
}

static void count_uses(compiler *c, eco_expr expr) {
  if (notes_on(c, expr)->uses++ || !computed_here(c, expr)) return;
  const eco_term *term = eco_term_of(c->graph, expr);
  for (int i = 0; i < eco_op_arity((eco_op)term->op); i++) {
    term_state *argument = notes_on(c, term->args[i]);
    argument->enough = fmaxf(argument->enough, enough_for(c->graph, term, i));
    count_uses(c, term->args[i]);
  }
  if (term->op != ECO_OP_READING) return;

  const eco_probe *probe = c->graph->probes.items[term->payload / ECO_MAX_PROBE_OUTPUTS];
  eco_probe_call **call = &c->calls[probe->index];
  if (!*call) {
    *call = ECO_NEW(c->graph->region, eco_probe_call, 1, c->graph->error);
    if (!*call) return;
    for (int i = 0; i < ECO_MAX_PROBE_OUTPUTS; i++) (*call)->outputs[i] = -1;
    for (int i = 0; i < probe->arg_count; i++) use_whole(c, probe->args[i]);
  }
  c->probes[probe->index].uses++;
  (*call)->outputs[term->payload % ECO_MAX_PROBE_OUTPUTS] = expr; /* until it has a register */
}

/* None, once the program has all that it may. */
static eco_gate_set gate_for(compiler *c, eco_expr condition, bool opens_if) {
  int i = 0;
  while (i < c->gate_count &&
         (c->gates[i].condition != condition || c->gates[i].opens_if != opens_if))
    i++;
  if (i == ECO_MAX_GATES) return 0;
  if (i == c->gate_count) c->gates[c->gate_count++] = (eco_gate){condition, .opens_if = opens_if};
  return (eco_gate_set)1 << i;
}

/* Returns whether that was its last use. */
static bool meet_use(term_state *notes, eco_gate_set behind) {
  notes->behind = notes->gated ? notes->behind & behind : behind;
  return ++notes->gated == notes->uses;
}

/* A guard is behind no gate, so whether a run fails does not depend on who shares a batch. */
static void find_gates(compiler *c, eco_expr expr, eco_gate_set behind) {
  const eco_term *term = eco_term_of(c->graph, expr);
  eco_op op = (eco_op)term->op;
  if (!computed_here(c, expr) || !meet_use(notes_on(c, expr), op == ECO_OP_GUARD ? 0 : behind))
    return;
  behind = notes_on(c, expr)->behind;
  for (int i = 0; i < eco_op_arity(op); i++) {
    bool is_arm = i && (op == ECO_OP_IF || op == ECO_OP_AND) && computed_here(c, term->args[i]);
    find_gates(c, term->args[i], behind | (is_arm ? gate_for(c, term->args[0], i == 1) : 0));
  }
  if (op != ECO_OP_READING) return;
  const eco_probe *probe = c->graph->probes.items[term->payload / ECO_MAX_PROBE_OUTPUTS];
  if (!meet_use(&c->probes[probe->index], probe->keeps_tally ? 0 : behind)) return;
  for (int i = 0; i < probe->arg_count; i++)
    find_gates(c, probe->args[i], c->probes[probe->index].behind);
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

static void append(compiler *c, eco_instruction instruction, eco_gate_set behind) {
  (void)ECO_APPEND(&c->scratch, c->program->code, c->graph->error, instruction);
  (void)ECO_APPEND(&c->scratch, c->behind, c->graph->error, behind);
}

static eco_operand settle(compiler *c, eco_expr expr, int bank, int at) {
  notes_on(c, expr)->placed = true;
  return notes_on(c, expr)->place = (eco_operand){(int16_t)bank, bank == ECO_IN_SPLAT ? 0 : -1, at};
}

/* A probe's outputs never share a register with its arguments. */
static void emit_probe(compiler *c, const eco_probe *probe) {
  eco_probe_call *call = c->calls[probe->index];
  call->probe = probe;
  for (int i = 0; i < probe->arg_count; i++) call->args[i] = emit(c, probe->args[i]);
  for (int i = 0; i < ECO_MAX_PROBE_OUTPUTS; i++) {
    eco_expr reading = call->outputs[i];
    if (reading < 0) continue;
    if (i == 0 && probe->counts) call->enough = notes_on(c, reading)->enough;
    call->outputs[i] = settle(c, reading, ECO_IN_REGISTER, take_register(c)).at;
    call->output_count = i + 1;
  }
  for (int i = 0; i < probe->arg_count; i++) done_with(c, probe->args[i]);
  if (c->probe_registers < probe->registers) c->probe_registers = probe->registers;
  append(c, (eco_instruction){.op = ECO_OP_PROBE, .call = call}, c->probes[probe->index].behind);
}

static eco_operand place_input(compiler *c, eco_expr expr) {
  eco_graph *graph = c->graph;
  eco_term *term = &graph->terms.items[expr];
  if (term->level < ECO_INDIVIDUAL) {
    if (!term->splat && ECO_APPEND(graph->region, graph->splats[term->level], graph->error, expr))
      term->splat = ++graph->splat_count;
    return settle(c, expr, ECO_IN_SPLAT, (term->splat - 1) * ECO_MAX_LANES);
  }
  int column = c->level == ECO_INDIVIDUAL ? (int)term->payload : c->program->inputs.count;
  if (c->level == ECO_PAIRWISE)
    (void)ECO_APPEND(graph->region, c->program->inputs, graph->error, expr);
  (void)ECO_APPEND(graph->region, c->program->columns, graph->error, column);
  return settle(c, expr, ECO_IN_COLUMN + column, 0);
}

/* Takes in an argument that has no other use, where one operation can do the work of both. */
static eco_op fuse(const compiler *c, eco_op op, eco_expr *args) {
  for (int i = 0; i < (op == ECO_OP_ADD ? 2 : op == ECO_OP_MIN); i++) {
    const eco_term *inner = eco_term_of(c->graph, args[i]);
    if (inner->op != (op == ECO_OP_ADD ? ECO_OP_MULTIPLY : ECO_OP_MAX) ||
        !computed_here(c, args[i]) || notes_on(c, args[i])->gated > 1)
      continue;
    args[2] = args[1 - i], args[0] = inner->args[0], args[1] = inner->args[1];
    return op == ECO_OP_ADD ? ECO_OP_MULTIPLY_ADD : ECO_OP_CLAMP;
  }
  return op;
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
  eco_expr args[3] = {term->args[0], term->args[1], term->args[2]};
  instruction.op = fuse(c, instruction.op, args);
  int arity = eco_op_arity(instruction.op);
  for (int i = 0; i < arity; i++) instruction.args[i] = emit(c, args[i]);
  for (int i = 0; i < arity; i++) done_with(c, args[i]);
  instruction.out = take_register(c);
  append(c, instruction, notes_on(c, expr)->behind);
  return settle(c, expr, ECO_IN_REGISTER, instruction.out);
}

/* A value that has just been computed, and has no other use, goes straight to its place. */
static void emit_result(compiler *c, eco_expr expr, int number) {
  bool is_fresh = !notes_on(c, expr)->placed && notes_on(c, expr)->uses == 1 &&
                  computed_here(c, expr) && eco_term_of(c->graph, expr)->op != ECO_OP_READING;
  eco_operand value = emit(c, expr);
  if (!is_fresh) append(c, (eco_instruction){.op = ECO_OP_STORE, .args = {value}}, 0);
  if (eco_failed(c->graph->error)) return;
  eco_instruction *last = &c->program->code.items[c->program->code.count - 1];
  last->is_result = true, last->out = number;
  done_with(c, expr);
}

bool eco_program_compile(eco_program *program, eco_graph *graph, const eco_expr *results, int count,
                         eco_level level) {
  *program = (eco_program){.result_count = count};
  eco_error *error = graph->error;
  compiler c = {graph, program, level, .scratch = eco_region_make(&graph->region->allocator)};
  graph->programs++;
  if (graph->note_count < graph->terms.count &&
      (graph->notes = ECO_NEW(graph->region, term_state, graph->terms.capacity, error)))
    graph->note_count = graph->terms.capacity;
  c.probes = ECO_NEW(&c.scratch, term_state, graph->probes.count, error);
  c.calls = ECO_NEW(&c.scratch, eco_probe_call *, graph->probes.count, error);
  for (int i = 0; i < count && !eco_failed(error); i++) use_whole(&c, results[i]);
  for (int i = 0; i < count && !eco_failed(error); i++) find_gates(&c, results[i], 0);
  for (int i = 0; i < count && !eco_failed(error); i++) emit_result(&c, results[i], i);
  for (int i = 0; i < c.gate_count; i++)
    c.gates[i].place = notes_on(&c, c.gates[i].condition)->place;
  eco_insert_skips(program, c.behind.items, c.gates, graph->region, error);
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
      outputs[axis][i] = ((const float *)frame->subject)[2 * i + axis];
  return true;
}

eco_vector eco_supplied_vector(eco_graph *graph) {
  const eco_probe *probe = eco_add_probe(graph, &(eco_probe){.run = read_subject});
  return (eco_vector){eco_reading(graph, probe, 0), eco_reading(graph, probe, 1)};
}
