"""Finds the part of a journal that stands for a live step or block."""

from ..model.entries import Branch, Entry, Status
from .steps import Block, Step, outwards


class Tree:
    """A journal's steps, beside the run that takes them."""

    def __init__(self, top: Block, root: Branch) -> None:
        """Pair a whole run with its branch."""
        self.top = top
        self.root = root

    def branch(self, block: Block) -> Branch:
        """Return a block's branch, and make the branch if there is none."""
        if block is self.top:
            return self.root
        assert block.parent is not None
        branches = self.entry(block.parent).branches
        if (branch := branches.get(block.name)) is None:
            if block.parent.type == "repeat":
                # Only now, or the loop would for a moment seem not to have begun.
                for name in [
                    name for name, other in branches.items() if not other.entries
                ]:
                    del branches[name]
            branch = branches[block.name] = Branch()
        return branch

    def entry(self, step: Step) -> Entry:
        """Return a step's entry. A new entry means that the step before is passed."""
        branch = self.branch(step.block)
        if (entry := branch.entries.get(index := str(step.index))) is None:
            branch.pass_current()
            entry = Entry(type=step.type, action=step.action or "")
            branch.entries[index] = entry
        return entry

    def find_branch(self, block: Block) -> Branch | None:
        """Return a block's branch, if the block has one."""
        if block is self.top:
            return self.root
        entry = self.find(block.parent) if block.parent else None
        return entry.branches.get(block.name) if entry else None

    def find(self, step: Step) -> Entry | None:
        """Return a step's entry, if the step has one."""
        branch = self.find_branch(step.block)
        return branch.entries.get(str(step.index)) if branch else None

    def place(self, step: Step) -> str:
        """Return where a step is, such as "2/repeat/sequence#3/0"."""
        if step.block is self.top:
            return str(step.index)
        assert step.block.parent is not None
        return f"{self.place(step.block.parent)}/{step.block.name}/{step.index}"

    def blocks_around(self, block: Block) -> list[Block]:
        """Return a block and those around that block, up to the whole run."""
        blocks = [block]
        for step in outwards(block.parent):
            if blocks[-1] is self.top:
                break
            blocks.append(step.block)
        return blocks

    def save_variables(self, block: Block) -> str | None:
        """Save what a resume of a block needs. Return the name of what cannot be."""
        if (branch := self.find_branch(block)) is None:
            return None
        values, items = block.saved_variables()
        branch.variables = {
            name: value for name, value in values.items() if value is not None
        }
        if items and block.parent and (loop := self.find(block.parent)):
            loop.saved = loop.saved or items
        return next((name for name, value in values.items() if value is None), None)


def way_to(claim: Step, top: Block, span: Block) -> Branch | None:
    """Return the way to a claim; none if a variable on that way cannot be saved.

    A run that takes this way ends with the claim's `span`.
    """
    tree = Tree(top, Branch())
    tree.entry(claim).status = Status.CLAIM
    unsaved = list(map(tree.save_variables, tree.blocks_around(claim.block)))
    tree.root.leave_the_rest(len(tree.blocks_around(span)) - 1)
    return None if any(unsaved) else tree.root
