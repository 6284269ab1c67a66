// No checkpoint and no step is lost without a question or a way back.
import { expect, test } from './fixtures';

test('overwriting and dropping steps are asked about, and what was lost comes back', async ({ ui, page, shop }) => {
  const dialog = ui.dialog('Checkpoints');
  const question = dialog.getByRole('alert');
  await shop.addSteps({ One: '1;' });
  await shop.client.call('saveCheckpoint', { name: 'Act one' });
  await shop.addSteps({ Two: '2;' });
  await ui.tab('Test').click();
  await ui.button('Checkpoints').click();

  await ui.enter('Name of a new checkpoint', 'Act one ');
  await expect(question).toContainText('There is a checkpoint named “Act one” already.');
  await ui.button('Cancel').click();
  await expect(question).toBeHidden();
  await expect(ui.button('Bring it back')).toBeHidden();
  await ui.button('Save').click();
  await ui.button('Overwrite').click();
  await expect(page.getByLabel('Name of a new checkpoint')).toBeEmpty();
  await ui.button('Bring it back').click();

  await ui.button('Delete Act one').click();
  await expect(ui.button('Restore Act one')).toBeHidden();
  await ui.button('Bring it back').click();
  await ui.button('Restore Act one').click();
  await expect(question).toContainText('The test has 1 unsaved step that');
  await expect(ui.test.words).toHaveText(['One', 'Two']);
  await ui.button('Restore anyway').click();
  await expect(dialog).toBeHidden();
  await expect(ui.test.words).toHaveText(['One']);
  await ui.button('Undo').click();
  await expect(ui.test.words).toHaveText(['One', 'Two']);
});
