// The notebook: predict, choose what to change, run repeats, and conclude.
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Parameter } from "../engine/types";
import { type Inquiry, outcomesOf, type Plan } from "../state/notebook";
import type { Setup } from "../state/setup";
import { download } from "../state/storage";
import { MOST_REPEATS } from "../state/trials";
import { quantity, roundTimeUnit } from "../text/units";
import { figure, spaced } from "../text/words";
import { Artefacts } from "./artefacts";
import { Button, Choice } from "./controls";
import { useDesk } from "./desk";
import { pageOf, tableOf } from "./handin";
import { isUnclear, Outcome } from "./outcome";

const USUAL_REPEATS = 10;
const USUAL_STEPS = 1000;

/** Its value in the set-up, and another that is worth trying: for a button, a press at the start. */
function valuesOf(parameter: Parameter, { settings }: Setup): Plan["values"] {
  const { least, most, whole } = parameter;
  const value = new Map(settings).get(parameter.name) ?? parameter.value;
  const usual = [1.5 * value, value / 2, most, least, value + parameter.written_scale];
  const others = (parameter.button ? [0, ...usual] : usual).map((other) =>
    whole ? Math.floor(other) : other,
  );
  const other =
    others.find((to) => to !== value && to >= least && to <= most && Number.isFinite(to)) ?? value;
  return [quantity(parameter, value), quantity(parameter, other)];
}

function Planning({ inquiry: { id, plan } }: { inquiry: Inquiry }): JSX.Element {
  const { lab, notebook, trials, workspace } = useDesk();
  const parameters = workspace.sliders.value;
  const [unit, length] = roundTimeUnit(lab.opening.value.frame.about.duration || plan.time);
  const change = (changes: Partial<Plan>) => notebook.change(id, { plan: { ...plan, ...changes } });
  const vary = (name: string) =>
    change({
      parameter: name,
      values: valuesOf(
        parameters.find((other) => other.name === name) as Parameter,
        workspace.setup.value,
      ),
    });
  return (
    <fieldset class="plan" disabled={trials.progress.value?.id === id}>
      <legend>2. What to change, and what to count</legend>
      <span>Change</span>
      <Choice
        label="Change"
        value={plan.parameter}
        options={parameters.map(({ name }) => [name, spaced(name)])}
        choose={vary}
      />
      <label>
        from{" "}
        <input
          value={plan.values[0]}
          onInput={({ currentTarget }) => change({ values: [currentTarget.value, plan.values[1]] })}
        />
      </label>
      <label>
        to{" "}
        <input
          value={plan.values[1]}
          onInput={({ currentTarget }) => change({ values: [plan.values[0], currentTarget.value] })}
        />
      </label>
      <span>Count</span>
      <Choice
        label="Count"
        value={plan.outcome}
        options={outcomesOf(lab.model.value).map(({ key, label }) => [key, label])}
        choose={(outcome) => change({ outcome })}
      />
      <label>
        run for ({unit})
        <input
          type="number"
          min="0"
          step="any"
          value={figure(plan.time / length, 6)}
          onChange={({ currentTarget }) => change({ time: Number(currentTarget.value) * length })}
        />
      </label>
      <label>
        repeats{" "}
        <input
          type="number"
          min="2"
          max={MOST_REPEATS}
          value={plan.repeats}
          onChange={({ currentTarget }) => change({ repeats: Number(currentTarget.value) })}
        />
      </label>
    </fieldset>
  );
}

function Running({ inquiry: { id, plan, prediction } }: { inquiry: Inquiry }): JSX.Element {
  const { notebook, trials, notices } = useDesk();
  const row = useRef<HTMLDivElement>(null);
  const progress = trials.progress.value;
  const running = progress?.id === id;
  const run = async () => {
    const result = await trials.run(id, plan);
    // The button is about to go. Whoever has moved on to something else keeps their place.
    const waiting = row.current?.contains(document.activeElement);
    notebook.change(id, { result, plan, prediction }); // as they were, whatever another tab has done to them
    if (waiting) requestAnimationFrame(() => document.getElementById(`conclusion-${id}`)?.focus());
    else notices.say("Your inquiry's runs are done.");
  };
  return (
    <div ref={row} class="row">
      <Button
        class={running ? "" : "chief"}
        disabled={!running && (!prediction.trim() || !!progress)}
        act={running ? () => trials.stop() : run}
      >
        {running ? "Stop" : "Run the repeats"}
      </Button>
      {running && (
        <>
          <progress aria-label="Runs done" value={progress.done} max={progress.runs} />
          {progress.done} of {progress.runs}
        </>
      )}
      {!prediction.trim() && <span class="quiet">Write your prediction first.</span>}
    </div>
  );
}

function Entry({ inquiry, number }: { inquiry: Inquiry; number: number }): JSX.Element {
  const { notebook, trials, opener } = useDesk();
  const { id, prediction, result, conclusion } = inquiry;
  return (
    <article>
      <div class="row">
        <h2>Inquiry {number}</h2>
        <Button
          class="last"
          act={() => confirm(`Remove inquiry ${number} for good?`) && notebook.remove(id)}
        >
          Remove
        </Button>
      </div>
      <label class="writing">
        1. Prediction
        <textarea
          rows={3}
          readOnly={!!result || trials.progress.value?.id === id}
          placeholder="I think that … because …"
          value={prediction}
          onInput={({ currentTarget }) => notebook.change(id, { prediction: currentTarget.value })}
        />
      </label>
      {result ? (
        <>
          <h3>2. What happened</h3>
          <Outcome inquiry={inquiry} result={result} />
          {isUnclear(result) && inquiry.plan.repeats < MOST_REPEATS && (
            <p>
              <Button
                act={() =>
                  notebook.begin(
                    { ...inquiry.plan, repeats: Math.min(4 * inquiry.plan.repeats, MOST_REPEATS) },
                    prediction,
                  )
                }
                done="A new inquiry, with the same plan, is below."
              >
                Try it with more repeats
              </Button>
            </p>
          )}
          {result.link && (
            <p>
              <Button
                act={() => opener.openLink(result.link ?? "")}
                done="This is the set-up of the first of those runs."
              >
                Open the first run
              </Button>
            </p>
          )}
          <label class="writing">
            3. Conclusion
            <textarea
              rows={3}
              id={`conclusion-${id}`}
              placeholder="The runs show that …"
              value={conclusion}
              onInput={({ currentTarget }) =>
                notebook.change(id, { conclusion: currentTarget.value })
              }
            />
          </label>
        </>
      ) : (
        <>
          <Planning inquiry={inquiry} />
          <Running inquiry={inquiry} />
        </>
      )}
    </article>
  );
}

export function NotebookPanel(): JSX.Element {
  const { lab, notebook, workspace } = useDesk();
  const book = notebook.book.value;
  const [first] = workspace.sliders.value;
  const begin = () => {
    const { duration, next_time } = lab.opening.value.frame.about;
    const outcome = outcomesOf(lab.model.value)[0]?.key ?? "";
    notebook.begin({
      parameter: first.name,
      values: valuesOf(first, workspace.setup.value),
      outcome,
      time: duration || USUAL_STEPS * next_time,
      repeats: USUAL_REPEATS,
    });
  };
  return (
    <>
      {notebook.unreadable.value && (
        <p class="warning">
          This browser holds a notebook that this lab cannot read. It is left as it is, so download
          what you write now.
        </p>
      )}
      <label class="writing">
        Your name
        <input
          value={book.author}
          onInput={({ currentTarget }) => notebook.setAuthor(currentTarget.value)}
        />
      </label>
      {book.inquiries.map((inquiry, i) => (
        <Entry key={inquiry.id} inquiry={inquiry} number={i + 1} />
      ))}
      <Artefacts
        all={book.artefacts}
        control={(artefact) => <Button act={() => notebook.discard(artefact)}>Put back</Button>}
      />
      {!first && <p>An inquiry changes a parameter, and none is on show.</p>}
      <div class="row">
        <Button class="chief" disabled={!first} act={begin}>
          New inquiry
        </Button>
        <Button
          disabled={!book.inquiries.length && !book.artefacts?.length}
          act={() => download("notebook.html", pageOf(book))}
          done="Saved notebook.html."
        >
          Download to hand in
        </Button>
        <Button
          disabled={!book.inquiries.length}
          act={() => download("notebook.csv", tableOf(book))}
          done="Saved notebook.csv."
        >
          Download CSV
        </Button>
      </div>
    </>
  );
}
