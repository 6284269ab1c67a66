// A booking form, a table of members and a one-time code, made of Ant Design.
/* global document, location */
import {
  App,
  Button,
  Cascader,
  DatePicker,
  Dropdown,
  Form,
  Input,
  InputNumber,
  Modal,
  Popconfirm,
  Radio,
  Select,
  Space,
  Switch,
  Table,
} from 'antd';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';
import { save } from './save';

const optionsOf = names => names.split(' ').map(value => ({ value, label: value }));
const COUNTRIES = optionsOf(
  'Argentina Australia Austria Belgium Brazil Canada Chile Denmark Egypt Estonia Finland France Germany Ghana Greece ' +
    'India Ireland Italy Japan Kenya Mexico Norway Peru Poland Portugal Spain Sweden Turkey Uruguay Vietnam',
);
const ROOMS = optionsOf('North South').map(wing => ({ ...wing, children: optionsOf('Single Double Suite') }));
const MEMBERS = ['Brandt', 'Okafor', 'Silva']
  .flatMap(last => 'Ada Bruno Chen Dara Emil Farah Greta Hugo'.split(' ').map(first => `${first} ${last}`))
  .map((name, index) => ({ name, visits: (index * 7) % 24 }));

function Booking() {
  const finish = ({ arrival, ...rest }) => save({ ...rest, arrival: arrival?.format('YYYY-MM-DD') });
  return (
    <Form labelCol={{ span: 6 }} style={{ width: 500 }} onFinish={finish}>
      <Form.Item name="country" label="Country">
        <Select showSearch options={COUNTRIES} />
      </Form.Item>
      <Form.Item name="extras" label="Extras">
        <Select mode="multiple" options={optionsOf('Breakfast Parking Sauna Bicycle')} />
      </Form.Item>
      <Form.Item name="arrival" label="Arrival">
        <DatePicker />
      </Form.Item>
      <Form.Item name="room" label="Room">
        <Cascader options={ROOMS} />
      </Form.Item>
      <Button type="primary" htmlType="submit">
        Book
      </Button>
    </Form>
  );
}

function NewMember({ onClose }) {
  const [form] = Form.useForm();
  return (
    <Modal open title="New member" okText="Save" onOk={form.submit} onCancel={onClose}>
      <Form form={form} layout="vertical" onFinish={added => save({ added }).then(onClose)}>
        <Form.Item name="name" label="Name" rules={[{ required: true }]}>
          <Input />
        </Form.Item>
        <Form.Item name="guests" label="Guests">
          <InputNumber />
        </Form.Item>
        <Form.Item name="plan" label="Plan">
          <Radio.Group optionType="button" options={['Monthly', 'Yearly']} />
        </Form.Item>
        <Form.Item name="newsletter" label="Newsletter">
          <Switch />
        </Form.Item>
      </Form>
    </Modal>
  );
}

function Members() {
  const [members, setMembers] = useState(MEMBERS);
  const [selected, setSelected] = useState([]);
  const [adding, setAdding] = useState(false);
  const remove = name => save({ removed: name }).then(() => setMembers(members.filter(it => it.name !== name)));
  const columns = [
    { title: 'Member', dataIndex: 'name' },
    { title: 'Visits', dataIndex: 'visits', sorter: (one, other) => one.visits - other.visits },
    {
      title: 'Manage',
      render: ({ name }) => (
        <Popconfirm title="Are you sure?" okText="Yes" onConfirm={() => remove(name)}>
          <Button size="small">Remove</Button>
        </Popconfirm>
      ),
    },
  ];
  const items = ['Send reminders', 'Export CSV'].map(label => ({ key: label, label }));
  return (
    <>
      <Space>
        <Button type="primary" onClick={() => setAdding(true)}>
          New member
        </Button>
        <Button disabled={!selected.length} onClick={() => save({ archived: selected.toSorted() })}>
          Archive
        </Button>
        <Dropdown menu={{ items, onClick: ({ key }) => save({ job: key }) }}>
          <Button>More</Button>
        </Dropdown>
      </Space>
      <Table
        size="small"
        rowKey="name"
        columns={columns}
        dataSource={members}
        rowSelection={{ onChange: setSelected }}
      />
      {adding && <NewMember onClose={() => setAdding(false)} />}
    </>
  );
}

function Code() {
  return (
    <Form layout="vertical" onFinish={save}>
      <Form.Item name="code" label="Booking code">
        <Input.OTP />
      </Form.Item>
      <Button type="primary" htmlType="submit">
        Confirm
      </Button>
    </Form>
  );
}

const Page = { '/booking': Booking, '/members': Members, '/code': Code }[location.pathname];
createRoot(document.getElementById('root')).render(
  <App>
    <Page />
  </App>,
);
