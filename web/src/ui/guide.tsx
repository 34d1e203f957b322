// The guide: choosing her, following her, asking her, and why she told each story.
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Line, Stop } from "../engine/types";
import { figure, spaced } from "../text/words";
import { Button, Choice, Prose, Tick } from "./controls";
import { useDesk } from "./desk";

const SCORES = ["Nearness", "Association", "Affinity", "News", "Whim"];

function Collect({ line, place }: { line: Line; place: string }): JSX.Element | null {
  const { lab, notebook, tour } = useDesk();
  if (!line.artefact) return null;
  const artefact = {
    name: line.artefact,
    note: line.text,
    place: tour.titleOf(place),
    scenario: lab.model.value.title,
  };
  const held = notebook.holds(artefact);
  return (
    <Button
      class="collect"
      disabled={held}
      act={() => notebook.collect(artefact)}
      done="It is in your Notebook."
    >
      {held ? "Collected" : "Collect"}: {line.artefact}
    </Button>
  );
}

export function Caption(): JSX.Element | null {
  const { lab, tour } = useDesk();
  const line = tour.line.value;
  const place = tour.stops.value.at(-1)?.place;
  if (!line || !place) return null;
  const directions = [line.attitude, line.gesture, line.effect].filter(
    (word) => !["neutral", "talk", "none"].includes(word),
  );
  return (
    <p class="caption">
      <span lang={lab.model.value.language} dir="auto">
        {line.text}
      </span>
      {directions.length > 0 && <small>{directions.map(spaced).join(" · ")}</small>}
      <Collect line={line} place={place} />
    </p>
  );
}

function Reasons({ stop, lines }: { stop: Stop; lines: Line[] }): JSX.Element {
  const { tour } = useDesk();
  const total = stop.scores.reduce((sum, score) => sum + score);
  return (
    <details>
      <summary>Why this story</summary>
      <table class="reasons">
        <caption>
          It scored {total.toFixed(2)}, after a walk of {figure(Math.round(stop.distance))} m
        </caption>
        <tbody>
          {SCORES.map((name, i) => (
            <tr key={name}>
              <th>{name}</th>
              <td>
                <meter aria-label={name} value={stop.scores[i]} max={total} />
              </td>
              <td>{stop.scores[i].toFixed(2)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {stop.rival && (
        <p class="quiet">
          Next best was <code>{stop.rival}</code> at {tour.titleOf(stop.rival_place)}, with{" "}
          {stop.rival_score.toFixed(2)}.
        </p>
      )}
      <ol class="quiet">
        {lines
          .filter(({ element }) => element)
          .map(({ element, reason }) => (
            <li key={element}>
              <code>{element}</code>: <Prose text={reason} />
            </li>
          ))}
      </ol>
    </details>
  );
}

function Story({ stop, said }: { stop: Stop; said: number }): JSX.Element {
  const { lab, tour } = useDesk();
  const lines = stop.lines.slice(0, said);
  return (
    <section class="story">
      <h3>{tour.titleOf(stop.place)}</h3>
      <p lang={lab.model.value.language} dir="auto">
        {lines.map(({ text }) => text).join(" ")}
      </p>
      {lines.map((line) => (
        <Collect key={line.element || line.text} line={line} place={stop.place} />
      ))}
      <Reasons stop={stop} lines={lines} />
    </section>
  );
}

function Questions(): JSX.Element {
  const { lab, tour, notices } = useDesk();
  const { profiles, language } = lab.model.value;
  const chosen = useSignal("");
  const words = tour.typed;
  const named = profiles.findIndex(({ name }) => name === chosen.value);
  const whom = named >= 0 ? named : Math.max(tour.info.value?.profile ?? 0, 0);
  const put = () => tour.question(whom);
  return (
    <>
      <div class="row">
        <Choice
          label="Whom to ask"
          value={profiles[whom]?.name ?? ""}
          options={profiles.map(({ name, title }): [string, string] => [name, title])}
          choose={(name) => {
            chosen.value = name;
          }}
        />
        <input
          aria-label="Your question"
          placeholder="Your question"
          value={words.value}
          onInput={({ currentTarget }) => {
            words.value = currentTarget.value;
          }}
          onKeyDown={({ key, isComposing }) => key === "Enter" && !isComposing && notices.act(put)}
        />
        <Button act={put}>Ask</Button>
      </div>
      <div aria-live="polite">
        {tour.exchanges.value
          .map(({ number, who, question, lines }) => (
            <section class="exchange" key={number}>
              <h3 dir="auto">{question}</h3>
              <p dir="auto">
                <b>{who}:</b> <span lang={language}>{lines.map(({ text }) => text).join(" ")}</span>
              </p>
              {lines.map((line) => (
                <Collect key={line.element || line.text} line={line} place={who} />
              ))}
            </section>
          ))
          .reverse()}
      </div>
    </>
  );
}

export function GuidePanel(): JSX.Element {
  const { lab, stage, tour, workspace, notices, panels, builder } = useDesk();
  const { profiles, topics } = lab.model.value;
  const info = tour.info.value;
  const profile = profiles[info?.profile ?? -1];
  const stops = tour.stops.value;
  const follow = () => stage.accompany(tour.info.value);
  const choose = async (name: string) => {
    await workspace.chooseGuide(name);
    follow();
  };
  const ask = async (topic: string) => {
    await tour.ask(topic);
    notices.say(`She will tell of ${spaced(topic)} next.`);
  };
  const edit = () => {
    builder.trail.value = ["story"];
    panels.show("Build");
  };
  return (
    <>
      <div class="row">
        <Choice
          label="Who guides"
          value={profile?.name ?? ""}
          prompt="Choose a guide…"
          options={profiles.map(({ name, title }) => [name, title])}
          choose={choose}
        />
        <Button class="chief" disabled={!profile} act={follow}>
          Follow the guide
        </Button>
      </div>
      {profile && (
        <p class="quiet">
          <Prose text={profile.doc} />
        </p>
      )}
      <div class="row">
        <Choice
          label="Ask about"
          prompt="Ask about…"
          options={topics.toSorted().map((topic) => [topic, spaced(topic)])}
          choose={ask}
        />
        {tour.canSpeak && (
          <Tick
            on={tour.aloud.value}
            set={(on) => {
              tour.aloud.value = on;
            }}
          >
            Speak
          </Tick>
        )}
        <Button act={edit}>Edit what she knows</Button>
      </div>
      <Questions />
      {info?.walking && <p>She is on her way to {tour.titleOf(stops.at(-1)?.place ?? "")}.</p>}
      {profile && info?.finished && <p>The tour is over, but you can still ask.</p>}
      {stops
        .map(
          (stop, i) =>
            stop.time !== null &&
            !stop.answer && (
              <Story
                key={`${stop.time}`}
                stop={stop}
                said={i === stops.length - 1 && info && info.line >= 0 ? info.line + 1 : Infinity}
              />
            ),
        )
        .reverse()}
    </>
  );
}
