// Solo's controls, and adding up the cards left in a hand.
import { $, $$, on, toast } from "./page.js";
import { start } from "./table.js";

function result(data, turn, { names, goingOut }, form) {
  const winner = data.get("winner");
  const points = { [winner]: goingOut };
  for (const box of $$(".hands input", form)) {
    const seat = box.name.replace("points", "");
    const typed = box.value.trim();
    if (seat === winner ? +typed : !typed) {
      box.focus();
      return toast(
        seat === winner
          ? `${names[seat]} went out, so has no cards left to count.`
          : `Enter the points in ${names[seat]}’s hand first.`,
      );
    }
    points[seat] = +typed;
  }
  const hands = Object.keys(points)
    .filter((seat) => seat !== winner)
    .map((seat) => `; ${names[seat]} ${points[seat]}`);
  return { points, counts: true, text: `${names[winner]} went out${hands.join("")}` };
}

let box, cards;
function count() {
  const sum = cards.reduce((total, card) => total + card, 0);
  $("#counted").textContent =
    cards.length > 1
      ? `${cards.join(" + ")} = ${sum}`
      : (cards[0] ?? "Tap each card left in the hand.");
  return cards.length ? sum : "";
}

on("click", ({ target }) => {
  const { id, dataset } = target.closest("button") ?? { dataset: {} };
  if (dataset.count) {
    [box, cards] = [$(`#${dataset.count}`), []];
    $("#counting").textContent = `${box.labels[0].textContent}’s cards`;
    count();
    $("#cards").showModal();
  } else if (dataset.card || id === "card-back") {
    if (dataset.card) cards.push(+dataset.card);
    else cards.pop();
    box.value = count();
    box.dispatchEvent(new Event("input", { bubbles: true }));
  } else if (id === "cards-done") $("#cards").close();
});

start({ draw() {}, result });
