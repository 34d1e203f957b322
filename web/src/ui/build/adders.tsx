// Adding a thing by its name, a species from the library, or a ready-made behaviour.
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { behavioursFor } from "../../edit/behaviours";
import { borrowing, loansIn } from "../../edit/library";
import { nameOf, type Spot } from "../../edit/spots";
import { mapping } from "../../edit/tree";
import { Problem } from "../../engine/problem";
import { Button, Choice } from "../controls";
import { useDesk } from "../desk";

/** A name becomes one that expressions can spell. */
export function Adder({ spot }: { spot: Spot }): JSX.Element {
  const { builder, page, notices } = useDesk();
  const typed = useSignal("");
  const loans = useMemo(
    () => (String(spot.trail) === "species" ? loansIn(page.shipped) : []),
    [spot.step],
  );
  const what = spot.key.table ? spot.table.name : nameOf(spot);
  const take = (usual = "") => {
    const name = (typed.value.trim() || usual).replace(/\s+/g, "_");
    if (!name) throw new Problem(`first type a name for the ${what}`);
    if (spot.member(name).given)
      throw new Problem(`there is already one called \`${name}\`; type another name`);
    typed.value = "";
    return spot.member(name);
  };
  const add = async () => {
    const member = take();
    builder.begin(member.trail);
    if (member.kind !== "record" || member.shorthand) return;
    builder.trail.value = member.trail;
    if (!member.parts.length)
      await builder.change(
        member.setTo(mapping(String(spot.trail) === "species" ? { count: "10" } : {})),
      );
  };
  const borrow = async (like: string) => {
    const loan = loans.find((one) => one.like === like);
    if (!loan) return;
    const changes = await borrowing(
      loan,
      String(take(loan.name).step),
      loans,
      builder.root.value?.value,
      builder.gatherText,
    );
    await builder.change(...changes);
    const others = changes.filter(([path]) => path[0] !== "params").map(([path]) => path.at(-1));
    if (others.length > 1) notices.say(`Added, with all that it needs: ${others.join(", ")}.`);
  };
  return (
    <div class="row">
      <input
        aria-label={`New ${what}`}
        placeholder={`New ${what}`}
        autocapitalize="off"
        value={typed.value}
        onInput={({ currentTarget }) => {
          typed.value = currentTarget.value;
        }}
        onKeyDown={({ key }) => key === "Enter" && notices.act(add)}
      />
      <Button aria-label={`Add ${what}`} act={add}>
        Add
      </Button>
      {loans.length > 0 && (
        <Choice
          label="From the library"
          prompt="From the library…"
          options={loans.map(({ like }) => [like, like.replace(/.*[/#]/, "")])}
          choose={borrow}
        />
      )}
    </div>
  );
}

export function Behaviours({ species }: { species: Spot }): JSX.Element {
  const { builder, stage, notices } = useDesk();
  const all = behavioursFor(species, stage.tableau.relief.span);
  return (
    <div class="row">
      <Choice
        label="Add a behaviour"
        prompt="Add a behaviour…"
        options={[...all.keys()].map((label) => [label, `It ${label}`])}
        choose={async (label) => {
          await builder.change(...(all.get(label) ?? []));
          notices.say(`It now ${label}. The numbers for that are in the form below.`);
        }}
      />
    </div>
  );
}
