// The notebook as files: a table of every run, and a page to hand in.
import { render } from "preact";
import type { Book } from "../state/notebook";
import { type Cell, csv } from "../text/csv";
import { Artefacts } from "./artefacts";
import { Outcome } from "./outcome";

const COLUMNS = [
  "author",
  "inquiry",
  "scenario",
  "parameter",
  "value",
  "seed",
  "seconds",
  "outcome",
  "result",
  "prediction",
  "conclusion",
];

export function tableOf({ author, inquiries }: Book): string {
  const rows = inquiries.flatMap(({ plan, result, prediction, conclusion }, i): Cell[][] => {
    const row = (scenario: Cell, value: Cell, seed: Cell, measured: Cell) => [
      author,
      i + 1,
      scenario,
      plan.parameter,
      value,
      seed,
      plan.time,
      plan.outcome,
      measured,
      prediction,
      conclusion,
    ];
    if (!result) return [row(null, null, null, null)];
    return result.runs.flatMap((runs, side) =>
      runs.map((run, repeat) =>
        row(result.scenario, result.values[side], result.seeds[repeat], run),
      ),
    );
  });
  return csv([COLUMNS, ...rows]);
}

const STYLE = `
  body { font: 16px/1.5 system-ui, sans-serif; max-width: 40em; margin: 2em auto; padding: 0 1em; color: #1d2a24 }
  section { break-inside: avoid } blockquote { margin: 0; white-space: pre-wrap } svg { max-width: 32em }
  th, td { text-align: left; padding-right: 2em } .quiet { color: #55625b; font-size: 0.85em }`;

export function pageOf({ author, inquiries, artefacts }: Book): string {
  const page = document.implementation.createHTMLDocument(`Notebook ${author}`);
  page.documentElement.lang = "en";
  page.head.insertAdjacentHTML("afterbegin", `<meta charset="utf-8"><style>${STYLE}</style>`);
  const content = document.createElement("main");
  render(
    <>
      <h1>Ecotone notebook{author && `: ${author}`}</h1>
      {inquiries.map((inquiry, i) => (
        <section key={inquiry.id}>
          <h2>Inquiry {i + 1}</h2>
          <h3>Prediction</h3>
          <blockquote>{inquiry.prediction}</blockquote>
          <h3>Result</h3>
          {inquiry.result ? <Outcome inquiry={inquiry} result={inquiry.result} /> : <p>Not run.</p>}
          <h3>Conclusion</h3>
          <blockquote>{inquiry.conclusion}</blockquote>
        </section>
      ))}
      <Artefacts all={artefacts} />
    </>,
    content,
  );
  page.body.append(content);
  return `<!doctype html>\n${page.documentElement.outerHTML}\n`;
}
