"""Supermoves: attacks and rescues that are paid for in Will."""
