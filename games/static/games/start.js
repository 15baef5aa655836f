// Arranges the names without asking the server.
import { $, $$, on, toast } from "./page.js";

const form = $("#start");
const boxes = () => $$("[name=player]");
const names = () => boxes().map((box) => box.value);
const same = (a, b) => !a.trim().localeCompare(b, "en", { sensitivity: "accent" });

function seat(list) {
  while (boxes().length < list.length) {
    const row = $("#seats").appendChild($("#seats li").cloneNode(true));
    const number = boxes().length;
    $("span", row).textContent = `Player ${number}`;
    Object.assign($("button", row), { value: number - 1, ariaLabel: `Move seat ${number} up` });
    form.first_dealer.add(new Option("", number - 1));
  }
  boxes().forEach((box, index) => (box.value = list[index] ?? ""));
  show();
}

function show() {
  names().forEach(
    (name, index) => (form.first_dealer[index].text = name.trim() || `Seat ${index + 1}`),
  );
  for (const chip of $$("[name=pick]"))
    chip.ariaPressed = names().some((name) => same(name, chip.value));
}

on("click", (event) => {
  const { name, value } = event.target.closest("#start button") ?? {};
  if (!name) return;
  event.preventDefault();
  let list = names();
  if (name === "up") list.splice(value - 1, 2, list[value], list[value - 1]);
  if (name === "more") list.push("");
  if (name === "pick") {
    const others = list.filter((other) => other.trim() && !same(other, value));
    list = list.some((other) => same(other, value)) ? others : [...others, value];
  }
  if (list.length > form.dataset.most)
    return toast(`A table seats at most ${form.dataset.most} players.`);
  seat(list);
  if (name === "more") boxes().at(-1).focus();
});

on("keydown", (event) => {
  const next = event.target.name === "player" && boxes()[boxes().indexOf(event.target) + 1];
  if (event.key === "Enter" && next) {
    event.preventDefault();
    next.focus();
  }
});

on("input", ({ target }) => {
  show();
  // A number of wins makes no sense as a limit of points.
  if (target.name === "solo-preset") form["solo-stop_at"].value = "";
  if (target.closest("#terms")) $("#terms-text").textContent = "Your settings";
});
